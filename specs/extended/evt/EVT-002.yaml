# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-002
name: rate_hz is a ceiling, under which each resource that changes has its own event
about: runtime
level: CL1
group: OP
sends: actuation
spec_ref: [EVT-002]
required: false

let:
  resources: $list($probe.device.resources[(sampling.mode ?? '') = 'on_change'].resource_id)
  streams: "$list($resources.{'stream': 'state', 'device_id': $probe.device_id, 'resource_id': $})"
  slow_hz: 0.1
  # An event need not name its resource where only one was asked for.
  unnamed: "$count($resources) = 1 ? $resources[0] : ''"

steps:
  - use: usable_probe
  - needs:
      a resource of the probe's device that is sampled on change: { some: $resources }
  - { open_session: $probe, as: session }
  - { use: room_to_subscribe, with: { session: $session, times: 2 } }
  - { when: $run.transport != 'http', listen: $probe, as: connection }
  - let: { began: $toMillis($clock()) }
  - { call: mhs.subscribe, params: { session_id: $session.session_id, streams: $streams, rate_hz: 50 }, as: fast }
  - { call: mhs.subscribe, params: { session_id: $session.session_id, streams: $streams, rate_hz: $slow_hz }, as: slow }
  - when: $run.transport = 'http'
    use: listening
    with: { to: $probe, session_id: $session.session_id, headers: {} }
    as: stream

  - { use: changed_resources, with: { resources: $resources, times: 3 }, as: changed }
  - receive: $stream ?? $connection
    until: $missing($changed, $list($first.events[subscription_id = $fast.subscription_id].(resource_id ?? $unnamed))) = []
    as: first
  # Events beyond the ceiling may be just behind those.
  - wait: 300
  - { receive: $stream ?? $connection, until: "$exists($inbox.events)", as: inbox }
  - let:
      told: $list($inbox.events[subscription_id = $fast.subscription_id].(resource_id ?? $unnamed))
      rationed: $list($inbox.events[subscription_id = $slow.subscription_id and stream = 'state'].(resource_id ?? $unnamed))
      allowed: $ceil($slow_hz * ($toMillis($clock()) - $began) / 1000) + 1

assertions:
  each resource that changed has an event under its own id:
    none: $missing($changed, $told)
  no more events come than rate_hz allows: >-
    $count($rationed[$ = $changed[0]]) <= $allowed and $count($rationed) <= $allowed * $count($resources)

detail: "{{ $join($changed, ' and ') }} changed and had events; the ceiling held"

catches:
  changes are never published:
    subject: conveyor
    fails: each resource that changed has an event under its own id
    rules:
      - when: $event.params.stream = 'state'
        event: drop
  two resources are coalesced into the first:
    subject: { reference: lab, transport: http }
    fails: each resource that changed has an event under its own id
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
