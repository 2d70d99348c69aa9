# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-044
name: an e-stop is logged with its prescribed effect, and claims only the declared safe state
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-044]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: false }, as: stoppable }
  - let: { target: "$stoppable[0]" }
  - finally:
      - { use: recovered, with: { of: $target } }
  - { estop: $target, as: stop }
  - { use: exported, as: bundle }
  - let:
      effects: $list($bundle.receipts[receipt_id = $stop.receipt_id].(effects ?? [])[kind = 'safety.estop'])
    assert:
      the evidence logs the stop with an effect of kind safety.estop: $count($effects) > 0

assertions:
  the effect has a summary: $type($effects[0].summary) = 'string' and $effects[0].summary != ''
  it is irreversible, and of severity R0: $effects[0].reversible = false and $effects[0].severity = 'R0'
  the safe state that it claims is the declared one:
    when: $exists($stop.output.safe_state.description)
    that: $stop.output.safe_state.description = $target.device.safety.safe_state.description

detail: "logged as: {{ $effects[0].summary }}"

catches:
  the stop never reaches the log:
    subject: conveyor
    fails: the evidence logs the stop with an effect of kind safety.estop
    rules:
      - when: $request.method = 'mhs.evidence.export'
        response: { "result.receipts[0].effects": [] }
  the stop is logged as reversible:
    subject: conveyor
    fails: it is irreversible, and of severity R0
    rules:
      - when: $request.method = 'mhs.evidence.export'
        response: { "result.receipts[0].effects[0].reversible": true }
  the stop claims more than was declared:
    subject: conveyor
    fails: the safe state that it claims is the declared one
    rules:
      - when: $request.method = 'mhs.safety.estop'
        response: { result.output.safe_state.description: The cell can be entered }
