# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-113
name: the catalogue's e-stop needs no resource, though it is bound twice
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-025]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - let: { stops: "$list($bindings[capability_id = 'cap.motion.estop.v1' and device_id in $list($simulators.device_id)])" }
  - pick: $stops[device_id in $duplicates($list($stops.device_id))]
    as: stop
    needs: a simulator that binds cap.motion.estop.v1 to two resources
  - { command: { to: $stop, input: "$stop.input ?? {}" }, omit: [resource] }
  - { use: engaged, with: { of: $stop }, as: latched }

assertions:
  the device is latched: $latched

detail: "{{ $stop.device_id }} latched"

catches:
  the e-stop is a stop like any other:
    subject:
      reference: arm
      manifest:
        "capabilities['cap.motion.home.v1']": { capability_id: cap.motion.estop.v1, resource: arm }
        "resources[2]": { resource_id: spare, kind: motion.axis, state_schema: { type: object } }
        "capabilities['cap.world.seed.v1']": { capability_id: cap.motion.estop.v1, resource: spare }
    fails: the device is latched
    rules:
      - { on: mhs.command, request: { params.capability_id: cap.motion.stop.v1, params.input: {} } }
