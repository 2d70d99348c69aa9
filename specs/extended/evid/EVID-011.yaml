# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-011
name: the log only grows
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-011]
required: false

steps:
  - { use: logging_binding, as: live }
  - { use: turned_down, with: { command: { to: $live } }, as: earlier }
  - { use: exported, as: before }
  # The same id again, which a log that is kept by command id would overwrite.
  - { use: turned_down, with: { command: { to: $live, command_id: $earlier.command_id, input: { again: true } } } }
  - { use: exported, as: after }
  - let:
      # Receipts may expire meanwhile, where the export says so (EVID-019).
      retained: $after.truncation.first_retained_seq ?? 1
      kept: $list($before.receipts[evidence.seq >= $retained])

assertions:
  the earlier receipts are all there, unchanged and in their order:
    none: $kept#$i[$ != ($after.receipts[$i] ?? null)].receipt_id
  the receipt of a moment ago has not expired:
    some: $after.receipts[receipt_id = $earlier.receipt_id]
  the new receipt comes after them: $after.receipts[-1].evidence.seq > $before.receipts[-1].evidence.seq

detail: "{{ $count($kept) }} receipt(s) stayed as they were when another was added"

catches:
  an earlier receipt is rewritten:
    subject: conveyor
    fails: the earlier receipts are all there, unchanged and in their order
    rules:
      - when: $count($response.result.receipts) = 2
        response: { "result.receipts[0].error.message": all went well }
  a receipt replaces the earlier one of its command:
    subject: conveyor
    fails: the earlier receipts are all there, unchanged and in their order
    rules:
      - when: $count($response.result.receipts) = 2
        response: { "result.receipts[0]": null }
  a receipt is given though it could not be logged:
    subject: conveyor
    fails: the new receipt comes after them
    rules:
      - when: $request.params.input.again = true
        reply: { jsonrpc: "2.0", id: $request.id, result: "$history[request.method = 'mhs.command'][0].response.result" }
  only the newest receipt is kept, and that is called a truncation:
    subject: conveyor
    fails: the receipt of a moment ago has not expired
    rules:
      - when: $count($response.result.receipts) = 2
        response: { "result.receipts[0]": null, result.truncation: { first_retained_seq: 2, reason: retention } }
