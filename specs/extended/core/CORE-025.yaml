# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-025
name: a plain stop that is bound twice must name its resource
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [CORE-025]
required: false

steps:
  # Hardware that took it would count as one that fails to refuse, and be latched for having stopped.
  - use: resource_demanded
    with: { among: "$list($bindings[capability_id = 'cap.motion.stop.v1' and runnable and mode = 'simulated'])" }

detail: a stop without a resource was refused, not sent to one of them
mhs_code: MHS.PROTOCOL.INVALID_PARAMS

catches:
  only one of the resources is stopped:
    subject:
      reference: arm
      manifest:
        "resources[2]": { resource_id: spare, kind: motion.axis, state_schema: { type: object } }
        "capabilities['cap.motion.home.v1']": { capability_id: cap.motion.stop.v1, resource: spare }
    fails: mhs.command is refused with MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - on: mhs.command
        request: { params.resource: "$history[request.method = 'mhs.resource.read'][-1].request.params.resource_id" }
