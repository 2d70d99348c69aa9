# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: latching_simulators
name: a binding of each simulated device whose e-stop latches; this test's stops are undone at its end
takes: []

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick_all: $stoppable[mode = 'simulated']
    as: simulators
    needs: a simulated device whose e-stop latches
  - for_each: $simulators
    each: simulator
    steps:
      - finally:
          - { use: recovered, with: { of: $simulator } }

gives: $simulators
