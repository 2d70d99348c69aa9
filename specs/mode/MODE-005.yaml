# yaml-language-server: $schema=../schemas/spec.schema.json
id: MODE-005
name: a replay device refuses commands, and can be read and snapshotted
about: runtime
level: CL1
group: base
sends: inert
spec_ref: [MODE-005]
required:
  a device is a replay: $replays != []

let:
  # The catalogue's e-stop is no command to be refused: it is served in every mode.
  refusable: $list($bindings[mode = 'replay' and capability_id != 'cap.motion.estop.v1'])
  replays: $list($distinct($list($refusable.device_id)).($id := $; $refusable[device_id = $id][0]))

needs:
  a replay device: { some: $replays }

steps:
  - for_each: $replays
    each: replayed
    label: "{{ $replayed.device_id }}"
    steps:
      - let: { first: { to: $replayed, resource_id: "$replayed.device.resources[0].resource_id" } }
      - { read: $first, as: before }
      - command: { to: $replayed, input: "$replayed.input ?? {}" }
        may_fail_with: [MHS.MODE.READ_ONLY, MHS.RESOURCE.NOT_WRITABLE]
        as: answer
      - { read: $first, as: after }
      - { call: mhs.snapshot, to: $replayed, as: snapshot }
      - assert:
          the command is refused as read-only: >-
            $step.answer.outcome in ['rejected', 'failed', 'error']
            and $step.answer.mhs_code in ['MHS.MODE.READ_ONLY', 'MHS.RESOURCE.NOT_WRITABLE']
          the recorded state stays: $after.revision = $before.revision and $after.state_hash = $before.state_hash
          a snapshot has a state hash: $isDigest($snapshot.state_hash)

detail: "{{ $replays.capability_id }} was refused as read-only, and nothing changed"

catches:
  the replay plays along:
    subject: replay
    fails: the command is refused as read-only
    rules:
      - on: mhs.command
        response: { result.status: completed, result.error: null }
  a command moves the replay to another frame:
    subject: replay
    fails: the recorded state stays
    rules:
      - on: mhs.resource.read
        when: $value('mhs.command') in $list($history.request.method)
        request: { params.filter: { revision: 0 } }
  the snapshot's hash is no digest:
    subject: replay
    fails: a snapshot has a state hash
    rules:
      - on: mhs.snapshot
        response: { result.state_hash: recorded }
