# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: recovered
name: undoes this test's e-stop, if it is still engaged and can be undone
takes: [of]

steps:
  - { use: engaged, with: { of: $of }, as: still_engaged }
  - if: $still_engaged and $not($exists($of.device.safety.estop.terminal))
    then:
      - { reset: $of, may_fail_with: [MHS.*], as: reset }
      - { use: reenabled, with: { of: $of }, when: $step.reset.outcome = 'completed' }
