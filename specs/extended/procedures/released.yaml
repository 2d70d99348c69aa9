# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: released
name: a reset releases the latch that this test set, if the run's principal may reset; gives the driver's calls
takes: [of]

steps:
  - { reset: $of, may_fail_with: [MHS.AUTH.FORBIDDEN], as: reset }
  - needs:
      a principal who may reset hardware (CORE-083):
        that: $not($of.hardware) or $step.reset.mhs_code != 'MHS.AUTH.FORBIDDEN'
        remedy: have an operator reset {{ $of.device_id }}, and run with an operator's token
      a device that is ready for its reset (CORE-080, CORE-081):
        that: $not(($reset.error.details.reason ?? null) in ['bridge_refused', 'stop_path_pending'])
        remedy: see to {{ $of.device_id }}, and reset it
  - use: engaged
    with: { of: $of }
    as: latched
    assert:
      the reset releases the latch: $step.reset.outcome = 'completed' and $not($latched)

gives: $step.reset.bridge_calls ?? []
