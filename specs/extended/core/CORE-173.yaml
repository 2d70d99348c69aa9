# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-173
name: no revision from before a restart is current after it, and interlocks keep their ids
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [CORE-173, SAFE-020, CORE-073]
required: false

steps:
  - use: usable_probe
  - use: keeping_state
  - { use: completed, with: { command: { to: $probe, input: $probe.input } } }
  - let: { others: "$list($bindings[position = 0 and mode != 'replay' and device_id != $probe.device_id])" }
  # The second time, nothing has happened since the start.
  - for_each: [true, false]
    each: killed
    label: "after {{ $killed ? 'a kill' : 'a clean exit' }}"
    steps:
      - { read: $probe, as: before }
      - for_each: $others
        may_be_empty: true
        each: other
        steps:
          - { read: $other, as: earlier }
        gives: { to: $other, revision: $earlier.revision }
        as: idle
      - { use: restarted, with: { of: $probe, killed: $killed } }
      - for_each: $devices[(safety.interlocks ?? []) != []]
        may_be_empty: true
        each: guarded
        label: "{{ $guarded.device_id }}"
        steps:
          - call: mhs.devices.get
            to: $guarded
            as: manifest
            assert:
              its interlocks keep their ids:
                none: $missing($list($guarded.safety.interlocks[$exists(id)].id), $list(($manifest.safety.interlocks ?? [])[$exists(id)].id))
      - read: $probe
        as: after
        assert:
          the revision is above the last one: $after.revision > $before.revision
      - for_each: $idle
        may_be_empty: true
        each: one
        label: "{{ $one.to.device_id }}"
        steps:
          - read: $one.to
            as: later
            assert:
              so is that of a device that was sent nothing: $later.revision > $one.revision
      - command: { to: $probe, input: $probe.input, expected_revision: $before.revision }
        refusable: true
        as: receipt
      - { use: device_was_able, with: { receipt: $receipt } }
      - assert:
          a command that expects the last one is refused: $step.receipt.mhs_code = 'MHS.CONFLICT.REVISION'

detail: the revision went on over two restarts
mhs_code: MHS.CONFLICT.REVISION

catches:
  revisions begin anew:
    subject: conveyor
    forgets: always
    fails: the revision is above the last one
  an interlock gets a new id at each start:
    subject: conveyor
    fails: its interlocks keep their ids
    rules:
      - on: mhs.devices.get
        when: $exists($history[request.method = 'mhs.command'])
        response: { "result.safety.interlocks[0].id": $ulid() }
  an old revision is still taken:
    subject: conveyor
    fails: a command that expects the last one is refused
    rules:
      - { when: $exists($request.params.expected_revision), request: { params.expected_revision: null } }
  only a device that the journal names goes on:
    subject: bench
    fails: so is that of a device that was sent nothing
    rules:
      - on: mhs.resource.read
        when: $request.params.device_id != $history[request.method = 'mhs.command'][0].request.params.device_id
        response: { result.revision: 0 }
