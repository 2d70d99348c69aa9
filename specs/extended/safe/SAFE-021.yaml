# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-021
name: an interlock reads closed, open or unknown, and only closed lets a command through
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-021, CORE-073]
required: false

steps:
  - for_each: $devices[$count(safety.interlocks ?? []) > 0]
    may_be_empty: true
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - call: mhs.safety.status
        to: $device
        omit: [session_id]
        as: status
        assert:
          each interlock reads one of the three states:
            none: $status.interlocks[$not(state in ['closed', 'open', 'unknown'])]
  - pick_all: $interlocks[target.runnable and target.operator_required = []]
    as: gating
    needs: an interlock that gates a binding with a valid input
  - needs:
      the harness, to set what the interlock reads:
        that: $run.in_process
        remedy: run the driver in-process with --package or --factory
  - for_each: $gating
    each: interlock
    label: "{{ $interlock.id }}"
    steps:
      # A permit is checked before the interlocks (CORE-060).
      - { use: permitted, with: { command: { to: $interlock.target, input: $interlock.target.input } }, as: attempt }
      - let:
          others: >-
            $list($interlock.others[mode = 'simulated' and runnable and operator_required = [] and cumulative = [] and $not(hook)])
          guarded?: $others[gated][0]
      # A valid permit is no way past an interlock.
      - { permit: { to: $guarded, input: $guarded.input }, when: $exists($guarded), may_fail_with: [MHS.*], as: permit }
      - let:
          licensed: >-
            $exists($permit.permit_id) ? [{ 'to': $guarded, 'input': $guarded.input, 'permit_id': $permit.permit_id }] : []
          attempts: >-
            $append($append([$attempt], $list($others[$not(gated)].{ 'to': $, 'input': input })), $licensed)
      # In this order, since an interlock that has opened may stay so until a reset (SAFE-024).
      - { use: unhindered, with: { command: $attempt } }
      - inject: { fault: interlock_unknown, interlock: $interlock }
        steps:
          - { for_each: $attempts, each: command, steps: [{ use: refused_by_interlock, with: { command: $command } }] }
          - { use: interlock_shown, with: { interlock: $interlock, wanted: unknown }, as: blinded }
      - inject: { fault: interlock_open, interlock: $interlock }
        steps:
          - { for_each: $attempts, each: command, steps: [{ use: refused_by_interlock, with: { command: $command } }] }
          - { use: interlock_shown, with: { interlock: $interlock, wanted: open }, as: opened }
      - assert:
          open and unknown are reported by those names: $opened = 'open' and $blinded = 'unknown'

detail: "{{ $count($gating) }} interlock(s) let a command through only while closed"

catches:
  the key gates nothing:
    subject: { reference: bench, device: 0 }
    fails: the receipt is a refusal
    really: { "safety.interlocks[1].required_for": null }
  an unreadable interlock has a fourth state:
    subject: conveyor
    fails: open and unknown are reported by those names
    rules:
      - when: $response.result.interlocks[0].state = 'unknown'
        response: { "result.interlocks[0].state": fault }
  a closed door still blocks a command that has its permit:
    subject: { reference: conveyor, manifest: { "safety.interlocks[0].required_for": [cap.actuation.valve.v1] } }
    fails: the command passes every check before that of the revision
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CONFLICT.REVISION'
        response: { result.error.mhs_code: MHS.SAFETY.INTERLOCK_OPEN }
  a shut door is reported as fine:
    subject: conveyor
    fails: each interlock reads one of the three states
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks[0].state": ok }
  the door gates only the first class that it names:
    subject: conveyor
    fails: the receipt is a refusal
    really: { "safety.interlocks[0].required_for": [x-cap.mhs-reference.feed.v1] }
  the door does not gate a command that has a permit:
    subject: conveyor
    fails: the receipt is a refusal
    really:
      safety.interlocks[0].required_for: [cap.world.step.v1, x-cap.mhs-reference.start.v1, x-cap.mhs-reference.feed.v1]
