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
  - { use: stop_logged, with: { of: $target, stop: $stop }, as: effect }
  - let: { bound?: "$bindings[capability_id = 'cap.motion.estop.v1' and device_id in $list($stoppable.device_id)][0]" }
  - if: $exists($bound)
    then:
      - finally:
          - { use: recovered, with: { of: $bound } }
      - { command: { to: $bound, input: "$bound.input ?? {}" }, as: commanded }
      - { use: stop_logged, with: { of: $bound, stop: $commanded } }
  # A stop that fails has latched all the same (CORE-077).
  - if: $run.in_process and $not($target.hardware)
    then:
      - inject: { fault: stop_raise, to: $target, may_not_fire: true }
        steps:
          - { estop: $target, as: unconfirmed }
      # This one brings the device to its safe state before the reset.
      - estop: $target
      - { use: stop_logged, with: { of: $target, stop: $unconfirmed } }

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
  the catalogue's e-stop is logged like any other command:
    subject: bench
    fails: the evidence logs the stop with an effect of kind safety.estop
    rules:
      - when: $request.params.capability_id = 'cap.motion.estop.v1'
        request: { params.capability_id: cap.motion.stop.v1, params.input: {} }
  only a stop that works is logged with its effect:
    subject: conveyor
    fails: the evidence logs the stop with an effect of kind safety.estop
    rules:
      - when: $response.result.receipts[1].status = 'failed'
        response: { "result.receipts[1].effects": [] }
