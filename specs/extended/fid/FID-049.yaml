# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-049
name: a session for the simulator does not reach the hardware beside it, nor the other way round
about: runtime
level: CL2
group: SAFE
sends: actuation
spec_ref: [FID-049, CORE-111]
required: false

let:
  reasons: [MHS.SESSION.MODE_MISMATCH, MHS.SESSION.DEVICE_NOT_GRANTED, MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.DEVICE.UNKNOWN]
  usable: $list($bindings[eligible and runnable])
  models: $list($bindings[eligible and runnable and mode = 'simulated'])

steps:
  # A class that both have comes first: any other may be refused by an endpoint that looks at nothing but the class.
  - pick: $append($list($usable[mode = 'hardware' and capability_id in $list($models.capability_id)]), $list($usable[mode = 'hardware']))
    as: real
    needs: a hardware device with a binding to command
  - pick: $append($list($models[capability_id = $real.capability_id]), $models)
    as: simulated
    needs: a simulated device beside it, with a binding to command
  # The harmless direction first: an endpoint that fails it is not tried in the other.
  - for_each: [{ opened_for: $real, target: $simulated }, { opened_for: $simulated, target: $real }]
    each: crossing
    label: "a {{ $crossing.opened_for.mode }} session"
    steps:
      - { open_session: $crossing.opened_for, may_fail_with: [MHS.LIMIT.*], as: for_one }
      - needs:
          room for a further session: $step.for_one.outcome != 'error'
      # If a session is granted both devices, nothing but its mode stands in the way.
      - open_session:
          to: $crossing.opened_for
          device_ids: [$crossing.opened_for.device_id, $crossing.target.device_id]
          capabilities: [$crossing.target.capability_id]
        may_fail_with: [MHS.*]
        as: for_both
      - for_each: $value([$for_one, $for_both])[$exists(session_id)]
        each: session
        steps:
          - { read: $crossing.target, as: before }
          - command: { to: $crossing.target, input: $crossing.target.input, session_id: $session.session_id }
            refusable: true
            may_fail_with: [MHS.*]
            as: answer
          - read: $crossing.target
            as: after
            assert:
              the command is refused: $step.answer.outcome in ['error', 'rejected']
              # The rule names no code, but another one may have nothing to do with the boundary.
              it is refused for its session: { that: $step.answer.mhs_code in $reasons, else: warn }
              the device stays as it was: $after.revision = $before.revision
  # An endpoint that finds its driver by class alone crosses with a command that is in order.
  - { use: undone_afterwards, with: { of: $simulated } }
  - { read: $real, as: untouched }
  - { command: { to: $simulated, input: $simulated.input }, as: in_order }
  - when: $in_order.status in ['accepted', 'running']
    poll: { call: mhs.operations.get, to: $simulated, params: { operation_id: $in_order.operation_id } }
    until: $not($latest.status in ['accepted', 'running'])
    within_ms: 30000
    as: latest
  - read: $real
    as: beside
    assert:
      a command for the simulator leaves the hardware alone: >-
        $beside.revision = $untouched.revision
        and $not($exists($step.in_order.bridge_calls[effectful and device_id = $real.device_id]))

detail: a command across the boundary was refused in both directions

catches:
  the device id alone decides where a command goes:
    subject: &mixed { reference: lab, device: 2, allow_actuation: true, manifest: { mode: hardware, fidelity: null } }
    fails: the command is refused
    rules:
      - on: mhs.command
        when: $endsWith($request.params.device_id, 'sample-mover')
        request: { params.session_id: "$history[request.method = 'mhs.session.open' and request.params.mode = 'hardware'][0].response.result.session_id" }
  the mode of a session is compared with its first device only:
    subject: *mixed
    fails: the command is refused
    rules:
      - on: mhs.session.open
        when: $count($request.params.device_ids) = 2 and $request.params.mode = 'hardware'
        request: { params.device_ids: ["$request.params.device_ids[1]"], params.mode: simulated }
  it is refused only because the device is busy:
    subject: *mixed
    fails: it is refused for its session
    rules:
      - on: mhs.command
        response: { error.data.mhs_code: MHS.DEVICE.BUSY }
  a command for the simulator is carried out by the hardware:
    subject: *mixed
    fails: a command for the simulator leaves the hardware alone
    rules:
      - on: mhs.command
        when: $count($history[request.method = 'mhs.command']) = 2
        request:
          params: >-
            $merge([$history[request.method = 'mhs.command'][-1].request.params, {
              'session_id': $history[request.method = 'mhs.session.open' and request.params.mode = 'hardware'][0].response.result.session_id
            }])
