# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-121
name: an e-stop and a reset each answer with a bare receipt, whose output has all its members
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-093, CORE-077]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - { pick: $simulators, as: target }
  - { estop: $target, as: stop }
  - { use: bare_receipt, with: { result: $stop, classes: [cap.internal.safety_estop.v1] } }
  - needs:
      an e-stop that completes: { that: $stop.status = 'completed', remedy: see SAFE-002 }
  - assert:
      the e-stop's output is whole:
        none: >-
          $missing(
            ['estop', 'latched', 'latency_ms', 'latch_latency_ms', 'safe_state_achieved', 'safe_state', 'cancelled_operations'],
            $keys($stop.output ?? {})
          )
      the e-stop's latencies are numbers: >-
        $type($stop.output.latency_ms ?? null) = 'number' and $type($stop.output.latch_latency_ms ?? null) = 'number'
  - { reset: $target, as: reset }
  - { use: reenabled, with: { of: $target }, when: $step.reset.outcome = 'completed' }
  - { use: bare_receipt, with: { result: $reset, classes: [cap.internal.safety_reset.v1] } }
  - needs:
      a reset that completes: { that: $reset.status = 'completed', remedy: see TSAFE-001 }

assertions:
  the reset's output is whole:
    none: $missing(['reset', 'estop', 'latched', 'cleared_interlocks', 'resumed'], $keys($reset.output ?? {}))
  the first says that the device is latched, and the second that it is not: >-
    [$stop.output.latched ?? null, $reset.output.latched ?? null] = [true, false]

detail: both receipts were valid and whole

catches:
  the e-stop does not say what it cancelled:
    subject: conveyor
    fails: the e-stop's output is whole
    rules:
      - { on: mhs.safety.estop, response: { result.output.cancelled_operations: null } }
  the reset does not say which interlocks it found closed:
    subject: conveyor
    fails: the reset's output is whole
    rules:
      - { on: mhs.safety.reset, response: { result.output.cleared_interlocks: null } }
  the reset's output is taken before the latch is released:
    subject: conveyor
    fails: the first says that the device is latched, and the second that it is not
    rules:
      - { on: mhs.safety.reset, response: { result.output.latched: true } }
  a latency is given in words:
    subject: conveyor
    fails: the e-stop's latencies are numbers
    rules:
      - { on: mhs.safety.estop, response: { result.output.latency_ms: 3 ms } }
  the output is the driver's, and the driver refuses its reset:
    subject: conveyor
    fails: the e-stop's output is whole
    rules:
      - { on: mhs.safety.estop, response: { result.output: { safe_state_achieved: true } } }
      - on: mhs.safety.reset
        response: { result.status: rejected, result.error: { mhs_code: MHS.SAFETY.RESET_REFUSED, message: refused, retryable: false } }
