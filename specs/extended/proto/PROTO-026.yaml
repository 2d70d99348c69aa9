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
  - let:
      writer?: $bindings[capability_id = 'cap.device.configure.v1' and mode = 'simulated' and runnable and $not(gated)][0]
  # Where nothing may be written, a write may still do harm.
  - pick: $append($list($writer ?? []), $list($bindings[mode = 'simulated']))
    as: target
    needs: a simulated resource that can be written without a permit
  - { call: mhs.devices.get, to: $target, as: before }
  # Each patch is valid but for one member, so that it is not refused for what it lacks.
  - let: { valid_patch: "$writer.input ?? {}" }
  - for_each:
      - { what: a new resource, resource_id: mhs_conformance_absent, patch: $valid_patch }
      - { what: a removal, resource_id: $target.resource, patch: null }
      - { what: a new id, resource_id: $target.resource, patch: "$set($valid_patch, 'resource_id', 'mhs_conformance_absent')" }
      - { what: a new kind, resource_id: $target.resource, patch: "$set($valid_patch, 'kind', 'mhs_conformance.absent')" }
      - { what: a new schema, resource_id: $target.resource, patch: "$set($valid_patch, 'state_schema', {'type': 'object'})" }
    each: attempt
    label: "{{ $attempt.what }}"
    steps:
      - call: mhs.resource.write
        to: $target
        params: { resource_id: $attempt.resource_id, patch: $attempt.patch }
        refusable: true
        may_fail_with: [MHS.*]
        as: answer
      - needs:
          mhs.resource.write: $step.answer.mhs_code != 'MHS.PROTOCOL.METHOD_NOT_FOUND'
  # Before the valid write, which might bring a removed resource back.
  - read: $target
    may_fail_with: [MHS.*]
    as: kept
    assert:
      the resource is still there: $step.kept.mhs_code != 'MHS.RESOURCE.UNKNOWN'
  - when: $exists($writer)
    call: mhs.resource.write
    to: $writer
    params: { resource_id: $writer.resource, patch: $writer.input }
    may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
    as: valid
  - read: { to: $target, resource_id: mhs_conformance_absent }
    fails_with: [MHS.*]
  - { call: mhs.devices.get, to: $target, as: after }
  - let:
      were: "$merge($list($before.resources.{ resource_id: { 'kind': kind, 'schema': state_schema ?? null } }))"
      are: "$merge($list($after.resources.{ resource_id: { 'kind': kind, 'schema': state_schema ?? null } }))"
    assert:
      the resources keep their ids, kinds and schemas: $are = $were
  - needs:
      a simulated resource that can be written without a permit: $exists($writer)
      a valid write that is let through, or the refusals show nothing: $not($step.valid.outcome in ['error', 'rejected'])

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
  a null patch removes the state, and the next write brings it back:
    subject: bench
    fails: the resource is still there
    rules:
      - on: mhs.resource.read
        when: $history[-1].request.params.patch.state_schema.type = 'object'
        request: { params.resource_id: mhs_conformance_absent }
