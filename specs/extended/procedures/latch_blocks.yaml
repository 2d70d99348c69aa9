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
        may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: receipt
      - when: $step.receipt.outcome != 'error'
        assert:
          the latch refuses the command: >-
            $receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
          # A stop that is not confirmed yet is tried again meanwhile (CORE-077).
          the driver is not called:
            when: $run.in_process
            none: $step.receipt.bridge_calls[method = 'write' or (capability_id ?? null) = $binding.capability_id]
    gives: $step.receipt.outcome != 'error'
    as: granted
  - when: $granted != [] and $none($granted)
    untested: the session was granted nothing that the latch blocks
    remedy: run with the token of a principal who may command {{ $of.device_id }}
