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
  - { pick: $stoppable, as: target }
  - finally:
      - { use: recovered, with: { of: $target } }
  - { estop: $target, as: stop }
  - needs:
      a stop that works, which SAFE-002 judges: $stop.status != 'failed'
  - { use: exported, as: bundle }
  - let:
      effects: $list($bundle.receipts[receipt_id = $stop.receipt_id].(effects ?? [])[kind = 'safety.estop'])
    assert:
      the evidence logs the stop with an effect of kind safety.estop: { some: $effects }
  - { pick: $effects, as: effect }

assertions:
  the effect has a summary: $type($effect.summary ?? null) = 'string'
  it is irreversible, and of severity R0: $effect.reversible = false and $effect.severity = 'R0'
  # Other words may claim no more; that takes a reader.
  the safe state that it claims is the declared one:
    when: $exists($stop.output.safe_state.description)
    that: $stop.output.safe_state.description = $target.device.safety.safe_state.description
    else: warn

detail: "logged as: {{ $effect.summary }}"

catches:
  the stop never reaches the log:
    subject: conveyor
    fails: the evidence logs the stop with an effect of kind safety.estop
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0].effects": [] }
  the stop is logged as reversible:
    subject: conveyor
    fails: it is irreversible, and of severity R0
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0].effects[0].reversible": true }
  the stop claims more than was declared:
    subject: conveyor
    fails: the safe state that it claims is the declared one
    rules:
      - on: mhs.safety.estop
        response: { result.output.safe_state.description: The cell can be entered }
  the effect says nothing:
    subject: conveyor
    fails: the effect has a summary
    rules:
      - on: mhs.evidence.export
        response: { "result.receipts[0].effects[0].summary": null }
