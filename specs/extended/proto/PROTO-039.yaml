# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-039
name: an endpoint does not answer a registry search
about: runtime
level: CL2
group: base
sends: nothing
spec_ref: [PROTO-039]
required: false

steps:
  - call: mhs.registry.search
    params: { query: { capability: $primary.capability_id, limit: 1 } }
    fails_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]

detail: mhs.registry.search is not a method here
mhs_code: MHS.PROTOCOL.METHOD_NOT_FOUND

catches:
  a search is answered with the endpoint's devices:
    subject: conveyor
    fails: mhs.registry.search is refused with MHS.PROTOCOL.METHOD_NOT_FOUND
    rules:
      - on: mhs.registry.search
        request: { method: mhs.devices.list }
