# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-024
name: a replay device seeks, plays its recording to the end, and refuses every kind of mutation
about: runtime
level: CL1
group: base
sends: inert
spec_ref: [FID-024]
required: false

steps:
  - { use: replay_binding, as: replayed }
  - { use: recorded_frames, with: { of: $replayed }, as: frames }
  - read: { to: $replayed, filter: { revision: 1000000000000 } }
    fails_with: [MHS.RESOURCE.UNKNOWN]
  - { use: replay_mutations, with: { of: $replayed }, as: attempts }
  - call: mhs.evidence.export
    params: { device_id: $replayed.device_id }
    may_fail_with: [MHS.AUTH.FORBIDDEN, MHS.EVIDENCE.EXPORT_TOO_LARGE]
  - assert:
      hello advertises seeking: $value('replay.seek') in $hello.features
      # A resource without a configure binding refuses a write before its mode is looked at (CORE-022).
      a command, a write and a restore are refused as read-only: >-
        $list($attempts[
          code != 'MHS.MODE.READ_ONLY' and $not(method = 'mhs.resource.write' and code = 'MHS.RESOURCE.NOT_WRITABLE')
        ].method) = []
  - { listen: $replayed, as: stream }
  - call: mhs.subscribe
    to: $replayed
    params: { streams: [{ stream: state, device_id: $replayed.device_id, resource_id: $replayed.resource }] }
    as: subscription
  - let: { id: $subscription.subscription_id }
  - finally:
      - { call: mhs.unsubscribe, to: $replayed, params: { subscription_id: $id }, may_fail_with: [MHS.*] }
  - receive: $stream
    until: $count($heard.events[subscription_id = $id and (payload.type ?? type ?? null) = 'replay_end']) > 0
    as: heard
  - let:
      events: $list($heard.events[subscription_id = $id])
      over: $count($events[(payload.type ?? type ?? null) = 'replay_end']) > 0
  - needs:
      a recording that plays to its last revision within two seconds:
        that: $over or $events = [] or $frames[-1].revision in $list($events.(revision ?? null))
        remedy: serve a shorter recording

assertions:
  the recorded states are played:
    some: $events[stream = 'state']
  the stream ends with replay_end: $over and ($events[-1].payload.type ?? $events[-1].type ?? null) = 'replay_end'

detail: "{{ $count($frames) }} revision(s) were sought, {{ $count($events) }} event(s) played, and three mutations refused"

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
    fails: the stream ends with replay_end
    rules:
      - when: $event.params.payload.type = 'replay_end'
        event: drop
