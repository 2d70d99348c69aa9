# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-120
name: a command for a class that is bound twice must name its resource
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [CORE-023]
required: false

steps:
  # Hardware that took a safe-state action would be latched for failing to refuse. Stops are for CORE-025.
  - use: resource_demanded
    with: { among: "$list($bindings[runnable and $not(stop or hook) and (mode = 'simulated' or $not(safe_state))])" }

detail: no resource was guessed
mhs_code: MHS.PROTOCOL.INVALID_PARAMS

catches:
  the resource is guessed:
    subject: bench
    fails: mhs.command is refused with MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - on: mhs.command
        request: { params.resource: "$history[request.method = 'mhs.resource.read'][-1].request.params.resource_id" }
  a safe-state action goes to one of its resources:
    subject:
      reference: arm
      manifest:
        "resources[2]": { resource_id: spare, kind: motion.axis, state_schema: { type: object } }
        "capabilities['cap.world.seed.v1']": { capability_id: cap.motion.home.v1, resource: spare }
        safety.safe_state.achieved_by: [cap.motion.home.v1]
    fails: mhs.command is refused with MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - { on: mhs.command, request: { params.resource: arm } }
  the refusal does not list the resources:
    subject: bench
    fails: the refusal asks for a resource, and lists them
    rules:
      - { on: mhs.command, response: { error.data.details.resources: null } }
