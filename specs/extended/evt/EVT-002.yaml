# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-002
name: rate_hz is only a ceiling, under which each resource that changes has its own event
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [EVT-002]
required: false

let:
  # One that holds its changes back for long would look as if it published none.
  sampled: >-
    $list($probe.device.resources[
      (sampling.mode ?? '') = 'on_change' and (sampling.coalesce_ms ?? 0) <= 1000 and (sampling.rate_hz ?? 1) >= 1
    ])
  streams: "$list($sampled.{'stream': 'state', 'device_id': $probe.device_id, 'resource_id': resource_id})"
  slow_hz: 0.1

steps:
  - use: usable_probe
  - needs:
      a resource of the probe's device that is sampled promptly on change: { some: $sampled }
  - { open_session: $probe, as: session }
  - { use: room_to_subscribe, with: { session: $session, times: 2 } }
  - { when: $run.transport != 'http', listen: $probe, as: connection }
  - let: { began: $toMillis($clock()) }
  - { call: mhs.subscribe, params: { session_id: $session.session_id, streams: $streams, rate_hz: 50 }, as: fast }
  - call: mhs.subscribe
    params: { session_id: $session.session_id, streams: $streams, rate_hz: $slow_hz }
    may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS]
    as: slow
  - needs:
      an endpoint that accepts a rate_hz below 1: $step.slow.outcome != 'error'
  - when: $run.transport = 'http'
    use: listening
    with: { to: $probe, session_id: $session.session_id, headers: {} }
    as: stream

  - for_each: $sampled
    each: resource
    steps: [{ read: { to: $probe, session_id: $session.session_id, resource_id: $resource.resource_id }, as: reading }]
    gives: { id: $resource.resource_id, state: $reading.state, revision: $reading.revision }
    as: earlier
  # Over three periods of the faster subscription, in which nothing is changed.
  - wait: 70
  - receive: $stream ?? $connection
    within_ms: 0
    as: idle
    assert:
      # It may begin with the state as it is.
      a state that stays the same is not repeated to fill the rate: >-
        $count($idle.events[subscription_id = $fast.subscription_id and stream = 'state'
          and (payload ?? null) in $list($earlier.state)]) <= 2 * $count($sampled)

  # Through the subscriber's own session, as each may have a world of its own (SESS-009).
  - use: changed_resources
    with: { through: $session.session_id, resources: $list($sampled.resource_id), times: 1 }
    as: changed
  - for_each: $sampled[resource_id in $changed]
    each: resource
    label: "{{ $resource.resource_id }}"
    steps:
      - let:
          fields: $keys($resource.state_schema.properties ?? {})
          old_state: $earlier[id = $resource.resource_id].state
      # An event that names no resource is known by its payload. One with the old state tells of no change.
      - receive: $stream ?? $connection
        until: &told >-
          $exists($first.events[subscription_id = $fast.subscription_id and stream = 'state' and payload != $old_state][
            (resource_id ?? null) = null
              ? $count($sampled) = 1 or $fields = [] or $missing($keys(payload), $fields) = []
              : resource_id = $resource.resource_id
          ])
        as: first
        assert:
          each resource that changed has an event of its own: *told

  # Once a period of the faster subscription has passed, its ceiling excuses no silence.
  - { read: &watched { to: $probe, session_id: $session.session_id, resource_id: "$changed[0]" }, as: once }
  - wait: 30
  - { receive: $stream ?? $connection, within_ms: 0, as: so_far }
  - { command: { to: $probe, session_id: $session.session_id, input: $probe.alternate ?? $probe.input }, may_fail_with: [MHS.*] }
  - { read: *watched, as: twice }
  - when: $twice.state_hash != $once.state_hash
    receive: $stream ?? $connection
    until: &told_again >-
      $count($further.events[subscription_id = $fast.subscription_id and stream = 'state'])
        > $count($so_far.events[subscription_id = $fast.subscription_id and stream = 'state'])
    as: further
    assert:
      a later change has an event too: *told_again
  - { command: { to: $probe, session_id: $session.session_id, input: $probe.input }, may_fail_with: [MHS.*] }
  # Events beyond the ceiling may be just behind those.
  - wait: 40
  - { receive: $stream ?? $connection, within_ms: 0, as: inbox }
  - { read: { to: $probe, session_id: $session.session_id }, as: latest }
  - let:
      rationed: $list($inbox.events[subscription_id = $slow.subscription_id and stream = 'state'])
      allowed: $ceil($slow_hz * ($toMillis($clock()) - $began) / 1000) + 1
  - when: $latest.revision - $min($earlier.revision) <= $allowed and $count($rationed) <= $allowed * $count($sampled)
    untested: the ceiling, as the state changed too seldom to reach it
    remedy: give {{ $probe.capability_id }} two quick inputs in --fixtures that lead to different states
  - when: $twice.state_hash = $once.state_hash
    untested: the event of a later change, as the second command changed nothing
    remedy: give {{ $probe.capability_id }} two quick inputs in --fixtures that lead to different states

assertions:
  no more events come than rate_hz allows: >-
    $count($rationed[(resource_id ?? null) = $changed[0]]) <= $allowed and $count($rationed) <= $allowed * $count($sampled)

detail: "{{ $join($changed, ' and ') }} changed and had events; the ceiling held"

catches:
  changes are never published:
    subject: conveyor
    fails: each resource that changed has an event of its own
    rules:
      - when: $event.params.stream = 'state'
        event: drop
  the throttle never opens again after the first change:
    subject: conveyor
    fails: a later change has an event too
    rules:
      - when: $event.params.stream = 'state' and $event.params.seq > 1
        event: drop
  only the state at the start is ever published:
    subject: conveyor
    fails: each resource that changed has an event of its own
    rules:
      - when: $event.params.stream = 'state'
        event:
          params.payload: >-
            $history[(request.method ?? '') = 'mhs.resource.read'
              and request.params.resource_id = $event.params.resource_id][0].response.result.state
  the state is sent again though it has not changed:
    subject: { reference: arm, manifest: { "resources[1].sampling": null } }
    fails: a state that stays the same is not repeated to fill the rate
    really: { "resources[0].sampling": { mode: periodic, rate_hz: 100 } }
  two resources are coalesced into the first:
    subject: { reference: lab, transport: http }
    fails: each resource that changed has an event of its own
    rules:
      - when: $event.params.resource_id = 'plate'
        event: { params.resource_id: pipette }
  rate_hz is ignored on a stream that does not name its one resource:
    subject: { reference: arm, transport: http, manifest: { "resources[1].sampling": null } }
    fails: no more events come than rate_hz allows
    rules:
      - on: mhs.subscribe
        request: { params.rate_hz: null }
      - when: $event.params.stream = 'state'
        event: { params.resource_id: null }
  rate_hz is ignored:
    subject: { reference: conveyor, transport: stdio }
    fails: no more events come than rate_hz allows
    rules:
      - on: mhs.subscribe
        request: { params.rate_hz: null }
