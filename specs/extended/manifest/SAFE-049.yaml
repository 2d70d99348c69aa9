# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-049
name: only a simulator declares a stop that is confirmed by sensing, and it declares one that could be trusted
about: driver
level: CL1
group: base
sends: nothing
spec_ref: [SAFE-049, CORE-088]
required: false

steps:
  - pick_all: $devices[mode != 'simulated' or $exists(safety.estop.confirmation)]
    as: concerned
    needs: a device that is not simulated, or that declares a sensed confirmation
  - let:
      sensed: $list($concerned[$exists(safety.estop.confirmation)])
      confirmations: $list($sensed.safety.estop.confirmation)
      thresholds: $list($confirmations.(thresholds ?? []))
      sources: $list($confirmations.(sources ?? []))
      stated: $list($sources[$exists(history) and $not($exists(history.operator_required))])

assertions:
  no device but a simulator declares one:
    none: $sensed[mode != 'simulated'].device_id
  the e-stop budget is no shorter than the wait for the confirmation:
    none: $sensed[(safety.estop.latency_ms ?? 1000) < safety.estop.confirmation.confirm_within_ms].device_id
  one sample is never enough:
    none: $confirmations[(consecutive ?? 0) < 2]
  each threshold is cited, or is the operator's:
    none: $thresholds[(ref ?? '') = '' and (source ?? '') != 'operator' and $not($exists(operator_required))].name
  so is each publisher's history:
    none: $stated[(history.ref ?? '') = '' and (history.source ?? '') != 'operator'].name
  a history that is replayed has a depth:
    none: $stated[(history.durability ?? '') = 'transient_local' and (history.depth ?? 0) < 1].name
  a source that is fresh by arrival has a volatile publisher, and a least interval:
    none: $sources[(freshness ?? 'stamp') = 'arrival' and ((history.durability ?? '') != 'volatile' or $not($exists(min_interval_ms)))].name
  # A ROS 1 source has none, and only the form of its type hints at which it is.
  a ROS 2 source states the history of its publisher:
    none: $sources[$contains(type ?? '', '/msg/') and $not($exists(history))].name
    else: warn

detail: "{{ $count($sensed) }} of {{ $count($devices) }} device(s) declare a sensed confirmation"

catches:
  hardware takes a request for a stop:
    subject: &machine { reference: conveyor, manifest: { mode: hardware } }
    fails: no device but a simulator declares one
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.estop.confirmation": { kind: sensed, confirm_within_ms: 10 } }
  the stop is answered before it could be confirmed:
    subject: *machine
    fails: the e-stop budget is no shorter than the wait for the confirmation
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.estop.confirmation": { kind: sensed, confirm_within_ms: 5000 } }
  the first sample confirms the stop:
    subject: *machine
    fails: one sample is never enough
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].safety.estop.confirmation": { kind: sensed, confirm_within_ms: 10, consecutive: 1 } }
  the speed that counts as rest is made up:
    subject: *machine
    fails: each threshold is cited, or is the operator's
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.estop.confirmation:
            { kind: sensed, confirm_within_ms: 10, thresholds: [{ name: speed, bound: max, value: 0.05 }] }
  the publisher is just assumed to be volatile:
    subject: *machine
    fails: so is each publisher's history
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.estop.confirmation:
            { kind: sensed, confirm_within_ms: 10, sources: [{ name: odometry, history: { durability: volatile } }] }
  nothing says how many samples to discard:
    subject: *machine
    fails: a history that is replayed has a depth
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.estop.confirmation:
            { kind: sensed, confirm_within_ms: 10, sources: [{ name: odometry, history: { durability: transient_local, source: operator } }] }
  a replayed history could pass for fresh samples:
    subject: *machine
    fails: a source that is fresh by arrival has a volatile publisher, and a least interval
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.estop.confirmation:
            kind: sensed
            confirm_within_ms: 10
            sources: [{ name: odometry, freshness: arrival, min_interval_ms: 5, history: { durability: transient_local, depth: 5 } }]
  nobody knows how many old samples the publisher replays:
    subject: *machine
    fails: a ROS 2 source states the history of its publisher
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].mode: simulated
          result.devices[0].safety.estop.confirmation:
            { kind: sensed, confirm_within_ms: 10, consecutive: 2, sources: [{ name: odometry, type: nav_msgs/msg/Odometry }] }
