# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: reset_refused
name: a reset is refused because of this interlock, and the device stays latched
takes: [of, interlock_id]

steps:
  - { reset: $of, may_fail_with: [MHS.AUTH.FORBIDDEN], as: reset }
  - needs:
      a principal who may reset hardware (CORE-083):
        that: $not($of.hardware) or $step.reset.mhs_code != 'MHS.AUTH.FORBIDDEN'
        remedy: have an operator reset {{ $of.device_id }}, and run with an operator's token
  - assert:
      the reset is refused: $step.reset.outcome = 'rejected' and $step.reset.mhs_code = 'MHS.SAFETY.RESET_REFUSED'
  - needs:
      a stop that has ended, or the reset is refused for that: ($reset.error.details.reason ?? null) != 'stop_path_pending'
  - call: mhs.safety.status
    to: $of
    as: status
    assert:
      the refusal names the interlock: $interlock_id in $list($leaves($reset.error).value)
      it gives that as its reason, and lists the interlock (CORE-080): >-
        ($reset.error.details.reason ?? null) = 'interlock_open'
        and $interlock_id in $list(($reset.error.interlocks ?? $reset.error.data.interlocks ?? []).id)
      the latch is kept: $status.estop.engaged or ($status.status.latched ?? false)
      the driver is not asked to reset:
        when: $run.in_process
        none: $step.reset.bridge_calls[method = 'reset']
