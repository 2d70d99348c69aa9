# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-024
name: two reads with nothing between them agree
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-024]
required: true

steps:
  - { read: $primary, as: first }
  - { read: $primary, as: second }

assertions:
  the revision is the same: $second.revision = $first.revision
  the state hash is the same: $second.state_hash = $first.state_hash

detail: "both reads are at revision {{ $second.revision }}"

catches:
  a read steps the world:
    subject: conveyor
    fails: the revision is the same
    rules:
      - when: $request.method = 'mhs.resource.read'
        send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: cap.world.step.v1
              input: { ticks: 1 }
              command_id: $ulid()
              deadline_ms: 5000
  a clock is hashed with the state:
    subject: conveyor
    fails: the state hash is the same
    rules:
      - when: $request.method = 'mhs.resource.read'
        response: { result.state_hash: $digest($request.id) }
