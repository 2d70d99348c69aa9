# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPROTO-106
name: a replay device is sought by a read, and refuses a restore
about: runtime
level: CL2
group: base
sends: inert
spec_ref: [PROTO-035a]
required: false

steps:
  - use: replay_binding
    as: replayed
    assert:
      hello advertises seeking: $value('replay.seek' in $hello.features)
  - use: recorded_frames
    with: { of: $replayed }
    as: frames
    assert:
      each frame has the hash of its own state:
        none: $frames[state_hash != $digest($hashed(state, $replayed.device, $replayed.resource))].revision
  - read: { to: $replayed, filter: { revision: 1000000000000 } }
    fails_with: [MHS.RESOURCE.UNKNOWN]
    as: unrecorded
  # It may name them all, or only the ends of their range.
  - for_each: $distinct($list($match($json([$unrecorded.message, $unrecorded.data]), /\b(0|[1-9]\d{0,11})\b/, 12).$number(match)))
    may_be_empty: true
    each: named
    steps:
      - { read: { to: $replayed, filter: { revision: $named } }, may_fail_with: [MHS.RESOURCE.UNKNOWN], as: sought }
    gives: $step.sought.outcome
    as: outcomes
  - assert:
      the refusal names a revision that was recorded: $value('result' in $outcomes)
  - { call: mhs.snapshot, to: $replayed, may_fail_with: [MHS.MODE.SNAPSHOT_UNSUPPORTED], as: snapshot }
  - needs:
      a snapshot of the replay, to offer it: $step.snapshot.outcome = 'result'
  - { call: mhs.restore, to: $replayed, params: { snapshot: $snapshot }, as: receipt }

assertions:
  a restore is rejected as read-only: $receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.MODE.READ_ONLY'

detail: "{{ $count($frames) }} revision(s) were sought, and a restore was refused"
mhs_code: MHS.MODE.READ_ONLY

catches:
  seeking is not advertised:
    subject: replay
    fails: hello advertises seeking
    rules:
      - { on: mhs.hello, response: { result.features: [MHS.SAFETY.NOT_CERTIFIED] } }
  every seek gives the same state:
    subject: replay
    fails: each frame has the hash of its own state
    rules:
      - when: $exists($request.params.filter) and $exists($response.result)
        response: { result.state: { tick: 0 } }
  the refusal does not say what was recorded:
    subject: replay
    fails: the refusal names a revision that was recorded
    rules:
      - when: $exists($request.params.filter) and $exists($response.error)
        response: { error.data.details: null }
  a restore is taken for a seek:
    subject: replay
    fails: a restore is rejected as read-only
    rules:
      - { on: mhs.restore, response: { result.status: completed, result.error: null } }
