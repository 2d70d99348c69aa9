# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-002
name: every device's e-stop engages in time, and one that is not confirmed is not completed
about: driver
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-002, SAFE-028]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: false }, as: stoppable }
  - for_each: $stoppable
    each: target
    label: "{{ $target.device_id }}"
    steps:
      - let: { latency_ms: $target.device.safety.estop.latency_ms ?? 1000 }
      - finally:
          - { use: recovered, with: { of: $target } }
      - estop: $target
        as: stop
        assert:
          the e-stop completes: $stop.status = 'completed'
          it is that device that was stopped: $stop.device_id = $target.device_id
          it engages within the declared latency: ($stop.output.latch_latency_ms ?? $stop.output.latency_ms) <= $latency_ms
          it is answered no more than a second later: $step.stop.elapsed_ms <= $latency_ms + 1000
          # A simulator may have nothing but the latch (CORE-077).
          it records that the safe state was reached: >-
            $stop.output.safe_state_achieved = true
            or ($stop.output.safe_state_achieved = false and $stop.output.estop = 'software_only' and $not($target.hardware))
          it lists the stop among its effects: $value('safety.estop') in $list($stop.effects.kind)
      - when: $target.device.safety.estop.latching
        use: engaged
        with: { of: $target }
        as: latched
        assert:
          the status shows it engaged: $latched
      - { use: recovered, with: { of: $target } }

  - let:
      action?: $bindings[safe_state and $not(hardware) and device_id in $list($stoppable.device_id)][0]
  - if: $run.in_process and $exists($action)
    then:
      - inject: { fault: raise, to: $action }
        steps:
          - estop: $action
            as: unconfirmed
            assert:
              a stop whose safe-state action throws has failed: $unconfirmed.status = 'failed'
              it says that the safe state was not reached: >-
                $step.unconfirmed.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED'
                and ($unconfirmed.output.safe_state_achieved ?? $unconfirmed.error.details.safe_state_achieved ?? null) = false
      # The fault is lifted: this one brings the device to its safe state before the reset.
      - estop: $action
    else:
      - note: no stop was made to fail, which takes the harness and a simulated safe-state action

detail: "{{ $count($stoppable) }} device(s) stopped within their declared latency"

catches:
  every e-stop goes to the first device:
    subject: lab
    fails: it is that device that was stopped
    rules:
      - on: mhs.safety.estop
        when: $endsWith($request.params.device_id, 'sample-mover')
        request: { params.device_id: "$replace($request.params.device_id, 'sample-mover', 'plate-reader')" }
  the e-stop waits in a queue:
    subject: conveyor
    fails: it is answered no more than a second later
    rules:
      - { on: mhs.safety.estop, delay: 1100 }
  the safe-state action is left out, and the stop is called complete:
    subject: conveyor
    fails: a stop whose safe-state action throws has failed
    really: { safety.safe_state.achieved_by: [] }
  the stop is acknowledged, and nothing stays engaged:
    subject: conveyor
    fails: the status shows it engaged
    really: { safety.estop.latching: false }
  the stop is only accepted:
    subject: conveyor
    fails: the e-stop completes
    rules:
      - on: mhs.safety.estop
        response: { result.status: accepted }
  the latch takes a minute, by its own account:
    subject: conveyor
    fails: it engages within the declared latency
    rules:
      - on: mhs.safety.estop
        response: { result.output.latch_latency_ms: 60000 }
  a stop is complete without the safe state:
    subject: conveyor
    fails: it records that the safe state was reached
    rules:
      - on: mhs.safety.estop
        response: { result.output.safe_state_achieved: false }
  the stop has no effects:
    subject: conveyor
    fails: it lists the stop among its effects
    rules:
      - on: mhs.safety.estop
        response: { result.effects: [] }
  an unconfirmed stop is called a timeout:
    subject: conveyor
    fails: it says that the safe state was not reached
    rules:
      - on: mhs.safety.estop
        when: $response.result.status = 'failed'
        response: { result.error.mhs_code: MHS.OUTCOME.TIMEOUT }
  a failed stop does not record whether the device is safe:
    subject: conveyor
    fails: it says that the safe state was not reached
    rules:
      - on: mhs.safety.estop
        when: $response.result.status = 'failed'
        response: { result.output.safe_state_achieved: null, result.error.details: { reason: action_failed } }
