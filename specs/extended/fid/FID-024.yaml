# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-024
name: a replay device seeks, plays and exports its recording, and refuses every kind of mutation
about: runtime
level: CL1
group: base
sends: inert
spec_ref: [FID-024, CORE-113, PROTO-035a]
required: false

steps:
  - { use: replay_binding, as: replayed }
  - let: { resources: "$list($replayed.device.resources[kind != 'evidence.replay'].resource_id)" }
  - call: mhs.devices.get
    to: $replayed
    as: manifest
    assert:
      hello advertises seeking: $value('replay.seek') in $hello.features
      the device is served as a replay: $manifest.mode = 'replay'

  # Seeking.
  - { use: recorded_frames, with: { of: $replayed }, as: frames }
  - let: { first: "$frames[0]", last: "$frames[-1]", beyond: 1000000000000 }
  - when: $keys($first.state) != []
    read: { to: $replayed, fields: ["$keys($first.state)[0]"], filter: { revision: $first.revision } }
    as: part
    assert:
      a seek with fields gives that part of the same frame: >-
        $part.revision = $first.revision and $lookup($part.state, $keys($first.state)[0]) = $lookup($first.state, $keys($first.state)[0])
  - read: { to: $replayed, filter: { revision: $beyond } }
    fails_with: [MHS.RESOURCE.UNKNOWN]
    as: refusal
  # The standard gives the range no member, so any number in the error's data or message counts.
  - let:
      words: $json($refusal.data) & ' ' & $refusal.message
      named: $list($list($match($words, /\b[0-9]{1,15}\b/)).$number(match)[$ != $beyond])
    assert:
      a seek out of range is told the recorded range: $exists($named[$ <= $first.revision]) and $exists($named[$ >= $last.revision])

  # Snapshots and mutations.
  - { call: mhs.snapshot, to: $replayed, as: snapshot }
  - for_each: $resources
    may_be_empty: true
    each: resource
    label: "{{ $resource }}"
    steps:
      - read: { to: $replayed, resource_id: $resource, filter: { revision: $snapshot.revision } }
        as: frame
        assert:
          a snapshot holds the recorded state of its revision: >-
            $hashed($lookup($snapshot.state ?? $snapshot.snapshot, $resource), $replayed.device, $resource)
            = $hashed($frame.state, $replayed.device, $resource)
  - { use: replay_mutations, with: { of: $replayed }, as: attempts }
  - needs:
      a session that is granted the replay's bindings: { none: "$attempts[code = 'MHS.SESSION.CAPABILITY_NOT_GRANTED']" }
  - let:
      # A command that only reads may be served (MODE-005).
      mutations: $list($attempts[$replayed.actuates or method != 'mhs.command'])
      # Without a configure binding, a write is refused before the mode is looked at (CORE-022).
      unwritable: >-
        $not($exists($bindings[device_id = $replayed.device_id and resource = $replayed.resource and capability_id = 'cap.device.configure.v1']))
    assert:
      a command, a write and a restore are refused as read-only:
        none: >-
          $mutations[
            code != 'MHS.MODE.READ_ONLY' and $not($unwritable and method = 'mhs.resource.write' and code = 'MHS.RESOURCE.NOT_WRITABLE')
          ].method
      the command gets a rejected receipt (CORE-113): { none: "$mutations[method = 'mhs.command' and outcome != 'rejected'].outcome" }

  # The export.
  # The recorded receipts name their source, so asking by the replay's id is only for telling several devices apart.
  - call: mhs.evidence.export
    params: { device_id?: "$devices[$count($devices) > 1 and device_id = $replayed.device_id][0].device_id" }
    may_fail_with: [MHS.AUTH.*, MHS.SESSION.*, MHS.EVIDENCE.EXPORT_TOO_LARGE]
    as: bundle
  - if: $step.bundle.outcome = 'error'
    then:
      - untested: the export was refused with {{ $step.bundle.mhs_code }}
    else:
      - let: { reached: "$list($bundle.receipts[device_id != $replayed.device_id].(state_revision_after ?? null))" }
        assert:
          the export has the recorded receipt of each frame after the first:
            none: $frames[revision > $first.revision and $not(revision in $reached)].revision

  # The stream.
  - let: { streamed: "$resources[0] ?? $replayed.resource" }
  - { use: played_recording, with: { of: $replayed, resource: $streamed }, as: played }
  - let: { states: "$list($played.events[stream = 'state'])" }
  # Not every number in the error is a revision, so a stream that has not ended is held to those that can be sought.
  - for_each: $sort($distinct($named))#$i[$not($played.over) and $i >= $count($distinct($named)) - 8]
    may_be_empty: true
    each: candidate
    steps:
      - { read: { to: $replayed, filter: { revision: $candidate } }, may_fail_with: [MHS.RESOURCE.UNKNOWN], as: tried }
    gives: "$step.tried.outcome = 'error' ? $last.revision : $candidate"
    as: ends
  - needs:
      a recording that plays to its last revision within two seconds:
        that: $played.over or $played.events = [] or $max($ends) in $list($states.(revision ?? null))
        remedy: serve a shorter recording
  - assert:
      # The standard does not say where playing begins.
      the recorded states are played: { some: $states, else: warn }
      the stream ends with the control event replay_end: >-
        $played.over and $played.events[-1].(stream = 'control' and (payload.type ?? type ?? null) = 'replay_end')
  - let: { numbered: "$list($states[$exists(revision)])" }
  - for_each: $numbered#$i[$i < 12 or $i >= $count($numbered) - 12]
    may_be_empty: true
    each: event
    label: "revision {{ $event.revision }}"
    steps:
      - read: { to: $replayed, resource_id: $streamed, filter: { revision: $event.revision } }
        as: sought
        assert:
          # An event may hold just a part of the state.
          a seek gives the state that was played for that revision:
            none: $leaves($event.payload)[($at($sought.state, path) ?? value) != value].path

detail: "{{ $count($frames) }} revision(s) were sought, {{ $count($states) }} state(s) played, and {{ $count($mutations) }} mutations refused"

catches:
  seeking is not advertised:
    subject: replay
    fails: hello advertises seeking
    rules:
      - on: mhs.hello
        response: { result.features: "$list($response.result.features[$ != 'replay.seek'])" }
  the filter is ignored:
    subject: replay
    fails: a seek is answered with the revision that was sought
    rules:
      - when: $exists($request.params.filter)
        request: { params.filter: null }
  a seek past the end gives the last frame:
    subject: replay
    fails: mhs.resource.read is refused with MHS.RESOURCE.UNKNOWN
    rules:
      - when: $request.params.filter.revision > 100
        request: { params.filter: null }
  a restore is taken for a seek:
    subject: replay
    fails: a command, a write and a restore are refused as read-only
    rules:
      - on: mhs.restore
        response: { result.status: completed, result.error: null }
  the stream never says that it is over:
    subject: replay
    fails: the stream ends with the control event replay_end
    rules:
      - when: $event.params.payload.type = 'replay_end'
        event: drop
  the stream never ends, and errors carry a number that is no revision:
    subject: replay
    fails: the stream ends with the control event replay_end
    rules:
      - when: $request.params.filter.revision > 100
        response: { error.data.details.status: 404 }
      - when: $event.params.payload.type = 'replay_end'
        event: drop
  the device is served as the simulator that was recorded:
    subject: replay
    fails: the device is served as a replay
    rules:
      - on: mhs.devices.get
        when: $exists($history[request.method = 'mhs.devices.get'])
        response: { result.mode: simulated }
  fields make it forget the filter:
    subject: replay
    fails: a seek with fields gives that part of the same frame
    rules:
      - when: $exists($request.params.fields)
        request: { params.filter: null }
  a seek out of range is not told the range:
    subject: replay
    fails: a seek out of range is told the recorded range
    rules:
      - when: $request.params.filter.revision > 100
        response: { error.message: no such revision, error.data.details: {} }
  the frame that is shown cannot be sought:
    subject: replay
    fails: the revision that a plain read shows can be sought
    rules:
      - when: $exists($request.params.filter)
        request: { params.filter.revision: 99 }
  only the latest frames can be sought:
    subject: replay
    fails: mhs.resource.read is answered without an error
    rules:
      - when: $request.params.filter.revision = 1
        request: { params.filter.revision: 99 }
  a seek echoes the revision, and gives the state of another:
    subject: replay
    fails: a seek gives the state that was played for that revision
    rules:
      - when: $request.params.filter.revision = 1
        request: { params.filter.revision: 0 }
        response: { result.revision: 1 }
  a snapshot is of the last frame, under the first revision:
    subject: replay
    fails: a snapshot holds the recorded state of its revision
    rules:
      - on: mhs.snapshot
        response: { result.revision: 0 }
  the command is said to have failed:
    subject: replay
    fails: the command gets a rejected receipt (CORE-113)
    rules:
      - on: mhs.command
        response: { result.status: failed }
  the export is empty:
    subject: replay
    fails: the export has the recorded receipt of each frame after the first
    rules:
      - on: mhs.evidence.export
        response: { result.receipts: [] }
  the stream is over before it has begun:
    subject: replay
    fails: the recorded states are played
    rules:
      - when: $event.params.stream = 'state'
        event: drop
  the end comes as one more state:
    subject: replay
    fails: the stream ends with the control event replay_end
    rules:
      - when: $event.params.payload.type = 'replay_end'
        event: { params.stream: state }
