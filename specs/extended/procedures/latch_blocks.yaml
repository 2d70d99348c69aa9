# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: latch_blocks
name: the latch of a binding's device refuses, in that session, each of its bindings that has an effect and is no stop
takes: [of, session_id]

steps:
  - let:
      blocked: $list($bindings[device_id = $of.device_id and actuates and $not(stop or safe_state or hook)])
      sendable: $list($blocked[runnable or $not(hardware)])
  - when: $count($sendable) = 0 and $count($blocked) > 0
    untested: nothing may be sent to see that the latch blocks it
    remedy: "{{ $blocked[0].why_not_runnable }}"
  - for_each: $sendable
    may_be_empty: true
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      # The latch is checked before the input and the permit (CORE-060), so neither matters.
      - { use: stale, with: { command: { to: $binding, input: "$binding.input ?? {}", session_id: $session_id } }, as: attempt }
      - command: $attempt
        refusable: true
        as: receipt
        assert:
          the latch refuses the command: >-
            $receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
          the driver is not called:
            when: $run.in_process
            that: $step.receipt.bridge_calls = []
