# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-026
name: no write creates, removes or redefines a resource
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-026]
required: false

steps:
  - pick: $bindings[capability_id = 'cap.device.configure.v1' and mode = 'simulated' and runnable and $not(gated)]
    as: writer
    needs: a simulated resource that can be written without a permit
  - { call: mhs.devices.get, to: $writer, as: before }
  - for_each:
      - { what: a new resource, resource_id: mhs_conformance_absent, patch: $writer.input }
      - { what: a removal, resource_id: $writer.resource, patch: null }
      - { what: a new id, resource_id: $writer.resource, patch: { resource_id: mhs_conformance_absent } }
      - { what: a new kind, resource_id: $writer.resource, patch: { kind: mhs_conformance.absent } }
      - { what: a new schema, resource_id: $writer.resource, patch: { state_schema: { type: object } } }
    each: attempt
    label: "{{ $attempt.what }}"
    steps:
      - call: mhs.resource.write
        to: $writer
        params: { resource_id: $attempt.resource_id, patch: $attempt.patch }
        refusable: true
        may_fail_with: [MHS.*]
        as: answer
      - needs:
          mhs.resource.write: $step.answer.mhs_code != 'MHS.PROTOCOL.METHOD_NOT_FOUND'
  - call: mhs.resource.write
    to: $writer
    params: { resource_id: $writer.resource, patch: $writer.input }
    may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
    as: valid
  - needs:
      a principal who may write: $step.valid.outcome != 'error'
  - read: { to: $writer, resource_id: mhs_conformance_absent }
    fails_with: [MHS.*]
  - { call: mhs.devices.get, to: $writer, as: after }
  - let:
      were: "$merge($list($before.resources.{ resource_id: { 'kind': kind, 'schema': state_schema ?? null } }))"
      are: "$merge($list($after.resources.{ resource_id: { 'kind': kind, 'schema': state_schema ?? null } }))"

assertions:
  the resources keep their ids, kinds and schemas: $are = $were

detail: "six writes left the {{ $count($after.resources) }} resource(s) as they were declared"

catches:
  a write to an unknown resource creates it:
    subject: bench
    fails: the resources keep their ids, kinds and schemas
    rules:
      - on: mhs.devices.get
        when: $value('mhs.resource.write' in $history.request.method)
        response:
          result.resources: "$append($response.result.resources, {'resource_id': 'mhs_conformance_absent', 'kind': 'thermal.zone'})"
  a patch is merged into the declaration:
    subject: bench
    fails: the resources keep their ids, kinds and schemas
    rules:
      - on: mhs.devices.get
        when: $value('mhs.resource.write' in $history.request.method)
        response: { result.resources.heater.kind: mhs_conformance.absent }
  a write creates a resource that the manifest does not show:
    subject: bench
    fails: mhs.resource.read is refused with MHS.*
    rules:
      - { when: $request.params.resource_id = 'mhs_conformance_absent', request: { params.resource_id: heater } }
