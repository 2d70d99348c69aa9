# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-010
name: a blocking method without a usable deadline_ms is refused
about: runtime
level: CL1
group: base
sends: inert
spec_ref: [PROTO-010, CORE-103]
required: false

let:
  reader?: $bindings[$not(actuates) and catalogued and runnable][0]

steps:
  # Each request has this one fault. PROTO-033 has an operation to get and to cancel, TPROTO-102 the mutations.
  - for_each:
      - { method: mhs.resource.read, params: { resource_id: $primary.resource } }
      - { method: mhs.safety.status, params: {} }
      - { method: mhs.subscribe, params: { streams: [{ stream: state, device_id: $primary.device_id }] } }
    each: asked
    label: "{{ $asked.method }}"
    steps:
      - { use: deadline_demanded, with: { to: $primary, method: $asked.method, params: $asked.params } }
  - when: $exists($reader)
    use: deadline_demanded
    with:
      to: $reader
      method: mhs.command
      params: { capability_id: $reader.capability_id, resource: $reader.resource, input: $reader.input }
  - when: $not($primary.hardware) and ($primary.device.fidelity.snapshot_restore ?? false)
    use: deadline_demanded
    with: { to: $primary, method: mhs.snapshot, params: {} }
  - for_each: [0, -1, 1000.5, "1000", true, null]
    each: deadline
    label: "deadline_ms {{ $json($deadline) }}"
    steps:
      - call: mhs.resource.read
        to: $primary
        params: { resource_id: $primary.resource, deadline_ms: $deadline }
        fails_with: [MHS.PROTOCOL.DEADLINE_INVALID, MHS.PROTOCOL.INVALID_PARAMS]

detail: no default stood in for a missing deadline, and six unusable ones were refused
mhs_code: MHS.PROTOCOL.DEADLINE_INVALID

catches:
  a command gets a default deadline:
    subject: conveyor
    fails: it is refused for want of a deadline
    rules:
      - on: mhs.command
        request: { params.deadline_ms: 1000 }
  the safety status needs no deadline:
    subject: conveyor
    fails: it is refused for want of a deadline
    rules:
      - on: mhs.safety.status
        request: { params.deadline_ms: 1000 }
  a deadline of 0 means no limit:
    subject: conveyor
    fails: mhs.resource.read is refused with MHS.PROTOCOL.DEADLINE_INVALID or MHS.PROTOCOL.INVALID_PARAMS
    rules:
      - when: $request.params.deadline_ms = 0
        request: { params.deadline_ms: 600000 }
  the refusal has another integer code:
    subject: conveyor
    fails: the JSON-RPC code is that of invalid params
    rules:
      - when: $response.error.code = -32602
        response: { error.code: -32000 }
