# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-060
name: grant, binding, command id, latch, structure and limits are checked in that order
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-060, CORE-075, PROTO-029]
required: false

steps:
  - { use: stoppable_action, with: { reenables: [true, false] }, as: target }
  - { use: completed, with: { command: { to: $target, input: $target.input } }, as: done }
  - { use: plain_bindings, as: plain }
  - let:
      spoiled: $target.spoiled ?? $set($target.input, 'mhs_conformance_stray', true)
      # The target itself may have no limit, or take any member.
      twofold: >-
        $list($plain[mode = 'simulated' and $exists($limitProbes($).probes[0])].{
          'to': $, 'input': $set($limitProbes($).probes[0].input, 'mhs_conformance_stray', true)
        })
  - for_each: $list($twofold['additionalProperties' in $list($checkValue(to.input_schema, input).errors.keyword)][0])
    may_be_empty: true
    each: both
    steps:
      - command: $both
        refusable: true
        as: malformed
        assert:
          the structure comes before the limits: >-
            $step.malformed.mhs_code in ['MHS.CAPABILITY.INPUT_INVALID', 'MHS.RESOURCE.FIELD_UNKNOWN']
  - estop: $target
  - command: { to: $target, input: $spoiled }
    refusable: true
    as: latched
    assert:
      the latch comes before the structure: $step.latched.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
  - command: { to: $target, input: $target.input, command_id: $done.command_id }
    as: replay
    assert:
      a replay comes before the latch: $replay.receipt_id = $done.receipt_id and $replay.replayed
  - command: { to: $target, input: $spoiled, command_id: $done.command_id }
    refusable: true
    as: reuse
    assert:
      the reuse of an id comes before the latch: $step.reuse.mhs_code = 'MHS.CONFLICT.COMMAND_ID_REUSE'
  - command: { to: $target, input: $spoiled, command_id: $done.command_id, resource: mhs_conformance_absent }
    refusable: true
    as: unbound
    assert:
      the binding comes before the id: $step.unbound.mhs_code = 'MHS.CAPABILITY.NOT_BOUND'
      none of these reaches the driver:
        when: $run.in_process
        none: $list([$step.latched, $step.replay, $step.reuse, $step.unbound].bridge_calls)[(capability_id ?? null) = $target.capability_id]
  - { open_session: $target, may_fail_with: [MHS.LIMIT.CONNECTION_LIMIT], as: closed }
  - if: $step.closed.outcome != 'error'
    then:
      - { call: mhs.session.close, params: { session_id: $closed.session_id } }
      - command: { to: $target, input: $target.input, command_id: $done.command_id, session_id: $closed.session_id }
        may_fail_with: [MHS.SESSION.*]
        as: lapsed
        assert:
          the session comes before a replay and the latch: $step.lapsed.outcome = 'error'
  - let: { other?: "$bindings[device_id = $target.device_id and capability_id != $target.capability_id][0]" }
  - if: $exists($other)
    then:
      - open_session: { to: $target, capabilities: [$other.capability_id] }
        may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED, MHS.LIMIT.CONNECTION_LIMIT]
        as: narrow
      - when: $step.narrow.outcome = 'error'
        note: no narrower session was granted, so the place of the grant was not tried
      - when: $step.narrow.outcome != 'error'
        command: { to: $target, input: $target.input, command_id: $done.command_id, session_id: $narrow.session_id }
        may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: ungranted
        assert:
          the grant comes before a replay: $step.ungranted.outcome = 'error'
      - when: $step.narrow.outcome != 'error'
        command: { to: $target, input: $target.input, resource: mhs_conformance_absent, session_id: $narrow.session_id }
        refusable: true
        may_fail_with: [MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: neither
        assert:
          the grant of the class comes before the binding: $step.neither.outcome = 'error'

detail: "{{ $target.capability_id }} was refused by the earliest check each time"

catches:
  the limits are checked first:
    subject: conveyor
    fails: the structure comes before the limits
    rules:
      - { when: $exists($request.params.input.mhs_conformance_stray), request: { params.input.mhs_conformance_stray: null } }
  a malformed command is not told of the latch:
    subject: conveyor
    fails: the latch comes before the structure
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
        response: { result.error.mhs_code: MHS.CAPABILITY.INPUT_INVALID }
  under the latch no receipt is replayed:
    subject: conveyor
    fails: a replay comes before the latch
    rules:
      - on: mhs.command
        when: $count($list($history[request.method = 'mhs.safety.estop'])) > 0
        request: { params.command_id: $ulid() }
  under the latch no reuse is noticed:
    subject: conveyor
    fails: the reuse of an id comes before the latch
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CONFLICT.COMMAND_ID_REUSE'
        response: { result.error.mhs_code: MHS.SAFETY.ESTOP_ENGAGED }
  the id is looked up before the binding:
    subject: conveyor
    fails: the binding comes before the id
    rules:
      - { when: $request.params.resource = 'mhs_conformance_absent', request: { params.resource: null } }
  a session without the grant can replay another's command:
    subject: conveyor
    fails: the grant comes before a replay
    rules:
      - { on: mhs.session.open, request: { params.capabilities: [] } }
  the binding is resolved before its class is known to be granted:
    subject: conveyor
    fails: the grant of the class comes before the binding
    rules:
      - when: $request.params.resource = 'mhs_conformance_absent'
        request: { params.session_id: "$history[request.method = 'mhs.command'][0].request.params.session_id" }
  a replay under the latch runs again:
    subject: conveyor
    fails: none of these reaches the driver
    rules:
      - when: $response.result.replayed
        then_send:
          - { method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
  a closed session still gets its replay:
    subject: conveyor
    fails: the session comes before a replay and the latch
    rules:
      - { on: mhs.session.close, request: { method: mhs.session.heartbeat } }
