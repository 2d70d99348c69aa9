# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: undone_afterwards
name: where a simulated device can be restored, puts it back as it is now when the test ends
takes: [of]

steps:
  - if: $of.mode = 'simulated' and ($of.device.fidelity.snapshot_restore ?? false)
    then:
      - { call: mhs.snapshot, to: $of, as: snapshot }
      - finally:
          - { call: mhs.restore, to: $of, params: { snapshot: $snapshot } }
