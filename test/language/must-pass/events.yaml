id: TRY-010
name: events
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { listen: $primary, as: stream }
  - call: mhs.subscribe
    params: { streams: [{ stream: state, device_id: $probe.device_id }] }
  - command: { to: $probe, input: $probe.input }
  - { receive: $stream, until: $count($got.events) > 0, within_ms: 30000, as: got }
assertions:
  an event came: $got.events[0].stream = 'state'
