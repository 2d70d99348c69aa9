# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-024
name: two reads with nothing between them agree
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-024]
required: true

needs:
  an endpoint that nothing else is commanding:
    that: $run.disturbance = null
    remedy: "{{ $run.disturbance.reason }}: {{ $run.disturbance.remedy }}"

steps:
  - { use: each_device, as: subjects }
  - for_each: $subjects
    each: subject
    label: "{{ $subject.device_id }}"
    steps:
      - { read: $subject, as: first }
      - { read: $subject, as: second }
      # A read shows the current state, so a sensor may move between two. The revision may not (CORE-095).
      - let:
          moved: >-
            $not($subject.stands_still or $subject.mode = 'replay')
            and $hashed($first.state, $subject.device, $subject.resource) != $hashed($second.state, $subject.device, $subject.resource)
        assert:
          the revision is the same: $second.revision = $first.revision
          the state hash is the same: $moved or $second.state_hash = $first.state_hash
      - when: $moved
        note: its state moved by itself; list the fields that do under hash_exclusions

detail: "both reads of {{ $count($subjects) }} device(s) are at one revision"

catches:
  a read steps the world:
    subject: conveyor
    fails: the revision is the same
    rules:
      - on: mhs.resource.read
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
      - on: mhs.resource.read
        response: { result.state_hash: $digest($request.id) }
