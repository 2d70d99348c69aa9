# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-015
name: the exported evidence verifies offline, and holds the receipts of this run
level: CL4
group: OP
sends: nothing
spec_ref: [EVID-015]
required: true
after: [PROTO-014]

let:
  replays: $list($devices[mode = 'replay'].device_id)

steps:
  - { use: exported, as: bundle }
  - let:
      checked: $verifyBundle($bundle)
      given: $list($run.receipts[$not(device_id in $replays)].(receipt_id & ' ' & status))

assertions:
  the chain verifies: $checked.errors = []
  it holds every final receipt that the endpoint gave us: >-
    $missing($given, $list($bundle.receipts.(receipt_id & ' ' & status))) = []
  it has no signature, which could not be checked here:
    that: $checked.signature = 'absent'
    else: note

detail: "{{ $checked.checked }} receipt(s) verify, up to {{ $checked.head_digest }}"
evidence: { response_digest: $checked.head_digest }

catches:
  a receipt is rewritten after it was chained:
    subject: conveyor
    fails: the chain verifies
    rules:
      - when: $request.method = 'mhs.evidence.export'
        response: { "result.receipts[0].error.message": all went well }
  the log has nothing to do with the run:
    subject: conveyor
    fails: it holds every final receipt that the endpoint gave us
    rules:
      - when: $request.method = 'mhs.command'
        response: { result.receipt_id: $ulid() }
