# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: failing_stop
name: sends an e-stop that fails for this reason; gives its `receipt`, the driver's `calls` and the `estop` of the status meanwhile
takes: [of, reason]

steps:
  - when: $reason = 'native_failed'
    inject: { fault: stop_raise, to: $of }
    steps:
      - { estop: $of, as: raised }
      - { call: mhs.safety.status, to: $of, as: raised_status }
  - when: $reason = 'action_failed'
    inject: { fault: raise, to: $of }
    steps:
      - { estop: $of, as: undone }
      - { call: mhs.safety.status, to: $of, as: undone_status }
  - when: $reason = 'bridge_reports_unsafe'
    inject: { fault: stop_unsafe, to: $of }
    steps:
      - { estop: $of, as: unsafe }
      - { call: mhs.safety.status, to: $of, as: unsafe_status }
  - let: { receipt: $raised ?? $undone ?? $unsafe }
  - needs:
      a stop path that fails within the e-stop budget:
        that: ($receipt.error.details.reason ?? null) != 'timeout'
        remedy: run again when the endpoint has less to do

gives:
  receipt: $receipt
  calls: $step.raised.bridge_calls ?? $step.undone.bridge_calls ?? $step.unsafe.bridge_calls
  estop: $raised_status.estop ?? $undone_status.estop ?? $unsafe_status.estop
