# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-003
name: the transport in use carries every mandatory method, and batches
about: runtime
level: CL3
group: base
sends: inert
spec_ref: [TPT-003]
required: false

needs:
  an endpoint that is reached over stdio or HTTP: $run.transport in ['stdio', 'http']

steps:
  # Discovery has used hello, devices.list and devices.get.
  - { open_session: $primary, as: session }
  - for_each:
      - { method: mhs.schema.get, params: { ref: $primary.capability_id } }
      - { method: mhs.resource.read, params: { resource_id: $primary.resource } }
      - { method: mhs.command, params: { capability_id: cap.x.mhs-conformance.absent.v1, input: {} } }
      - { method: mhs.operations.get, params: { operation_id: $value('op_' & $ulid()) } }
      - { method: mhs.operations.cancel, params: { operation_id: $value('op_' & $ulid()) } }
      - { method: mhs.subscribe, params: { session_id: $session.session_id, streams: [{ stream: events }] } }
      - { method: mhs.unsubscribe, params: { subscription_id: sub_mhs_conformance_absent } }
      - { method: mhs.safety.status, params: {} }
      - { method: mhs.evidence.export, params: {} }
      - { method: mhs.session.close, params: { session_id: $session.session_id } }
    each: request
    label: "{{ $request.method }}"
    steps:
      - { use: dispatched, with: { method: $request.method, params: $request.params } }
  - { prepare: mhs.devices.list, as: listing }
  - { frame: { json: [$listing] }, as: batch }

assertions:
  a batch is served: $type($batch.json) = 'array' and $exists($batch.json[0].result)

detail: every mandatory method and a batch were served over {{ $run.transport }}

catches:
  there are no subscriptions over stdio:
    subject: { reference: conveyor, transport: stdio }
    fails: the method exists
    rules:
      - on: mhs.subscribe
        request: { method: mhs.absent }
  evidence is not exported over HTTP:
    subject: { reference: conveyor, transport: http }
    fails: the method exists
    rules:
      - on: mhs.evidence.export
        request: { method: mhs.absent }
  there are no batches over stdio:
    subject: { reference: conveyor, transport: stdio }
    fails: a batch is served
    rules:
      - when: $type($request) = 'array'
        request: { .: [] }
