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
  - use: resource_demanded
    with: { among: "$list($bindings[runnable and $not(stop or safe_state or hook)])" }

detail: no resource was guessed
mhs_code: MHS.PROTOCOL.INVALID_PARAMS

catches:
  the resource is guessed:
    subject: bench
    fails: mhs.command is refused with MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - on: mhs.command
        request: { params.resource: "$history[request.method = 'mhs.resource.read'][-1].request.params.resource_id" }
  the refusal does not list the resources:
    subject: bench
    fails: the refusal asks for a resource, and lists them
    rules:
      - { on: mhs.command, response: { error.data.details.resources: null } }
