# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-019
name: no binding claims more determinism than its class without a validation record
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CAP-019]
required: false

let:
  strength: { none: 0, statistical: 1, seeded: 2, exact: 3 }

steps:
  - pick_all: $bindings[$exists(class.determinism) and $exists(declared.determinism)]
    as: claiming
    needs: a catalogued binding that states its determinism
  - let:
      stronger: $list($claiming[$lookup($strength, declared.determinism) > $lookup($strength, class.determinism)])
      # The standard gives the reference no form, so any mention of a validation in the profile counts.
      unfounded: >-
        $list($stronger[
          $not($exists(device.fidelity.validation) or $contains($lowercase($json(device.profile ?? {})), 'validat'))
        ])
  - when: $count($stronger) > $count($unfounded)
    untested: a stronger claim cites a validation, which a person has to read

assertions:
  no claim is stronger than its class's, unless the device cites a validation:
    none: $unfounded.capability_id

detail: "{{ $count($claiming) }} binding(s) state their determinism"

catches:
  pipetting is said to be exact:
    subject: lab
    fails: no claim is stronger than its class's, unless the device cites a validation
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.fluid.transfer.v1'].determinism: exact
