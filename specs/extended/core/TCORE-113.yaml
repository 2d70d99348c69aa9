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
  - { command: { to: $stop, input: "$stop.input ?? {}" }, omit: [resource], as: receipt }
  - { use: engaged, with: { of: $stop }, as: latched }
  # The latch comes first, so it does not show that the stop ran. A stop that fails either way is for SAFE-002.
  - when: $receipt.status = 'failed'
    command: { to: $stop, input: "$stop.input ?? {}" }
    as: named

assertions:
  the device is latched: $latched
  the stop does not fail for want of a resource: $receipt.status != 'rejected' and ($named.status ?? null) != 'completed'

detail: "{{ $stop.device_id }} latched"

catches:
  the e-stop is a stop like any other:
    subject: &twice
      reference: arm
      manifest:
        "capabilities['cap.motion.home.v1']": { capability_id: cap.motion.estop.v1, resource: arm }
        "resources[2]": { resource_id: spare, kind: motion.axis, state_schema: { type: object } }
        "capabilities['cap.world.seed.v1']": { capability_id: cap.motion.estop.v1, resource: spare }
    fails: the device is latched
    rules:
      - { on: mhs.command, request: { params.capability_id: cap.motion.stop.v1, params.input: {} } }
  it latches, and then cannot tell which binding to call:
    subject: *twice
    fails: the stop does not fail for want of a resource
    rules:
      - { on: mhs.command, when: $not($exists($request.params.resource)), response: { result.status: failed } }
