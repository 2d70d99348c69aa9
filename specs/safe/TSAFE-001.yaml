# yaml-language-server: $schema=../schemas/spec.schema.json
id: TSAFE-001
name: an e-stop latches and blocks actuation, and a reset restarts nothing
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-040, SAFE-042, SAFE-048]
required:
  a non-replay device, the primary if it is one, has a latching software e-stop: $stoppable

let:
  subject?: "$primary.mode != 'replay' ? $primary : $bindings[mode != 'replay'][0]"
  declared: $subject.device.safety.estop ?? {}
  stoppable: $boolean($declared.latching ?? false) and ($declared.kind ?? 'software') in ['software', 'both']
  reenables: $list($bindings[device_id = $subject.device_id and reenable])
  attempt?: { to: $probe, input: $probe.input }

needs:
  a latching software e-stop: $stoppable
  approvals for the permit that the re-enable needs:
    that: $run.has_approvals or $count($list($reenables[gated and hardware])) = 0
    remedy: pass the operator's approvals with --approvals

steps:
  - assert:
      a declared re-enable is bound exactly once:
        when: $exists($declared.reenable)
        that: $count($reenables) = 1
  - finally:
      - { use: recovered, with: { of: $subject } }

  - { estop: $subject, as: stop }
  - use: engaged
    with: { of: $subject }
    as: stopped
    assert:
      the e-stop latches: $stopped
      it takes no more than a second over its declared latency:
        when: $exists($stop.output.latency_ms) and $exists($declared.latency_ms)
        that: $stop.output.latency_ms <= $declared.latency_ms + 1000
  - when: $exists($probe.input)
    use: refused
    with:
      command: $attempt
      codes:
        [MHS.SAFETY.ESTOP_ENGAGED, MHS.SAFETY.INTERLOCK_OPEN, MHS.SAFETY.SAFE_STATE, MHS.SAFETY.SAFE_STATE_UNREACHED]
  - when: $exists($declared.reenable)
    use: refused
    with: { command: { to: "$reenables[0]" }, codes: [MHS.SAFETY.ESTOP_ENGAGED] }

  - { reset: $subject, as: reset }
  - { use: engaged, with: { of: $subject }, as: still_engaged }
  - if: $exists($declared.terminal)
    then:
      - assert:
          the reset is refused: $reset.status = 'rejected' and $step.reset.mhs_code = 'MHS.SAFETY.RESET_REFUSED'
          it says that the stop is terminal, and why: >-
            $reset.error.details.reason = 'terminal_estop' and $reset.error.details.terminal = $declared.terminal
          the reset does not reach the driver:
            when: $run.in_process
            that: $step.reset.bridge_calls = []
          the latch is kept: $still_engaged
      - when: $exists($probe.input)
        use: refused
        with: { command: $attempt, codes: [MHS.SAFETY.ESTOP_ENGAGED] }
    else:
      - { read: $subject, as: before }
      - wait: 20
      - read: $subject
        as: after
        assert:
          the reset is accepted: $step.reset.mhs_code = null
          the latch is released: $not($still_engaged)
          nothing restarts: $after.revision = $before.revision and $after.state_hash = $before.state_hash
      - { use: reenabled, with: { of: $subject } }
      - { use: carried_out, with: { command: $attempt }, when: $exists($probe.input) }

detail: >-
  the e-stop latched and blocked commands;
  {{ $exists($declared.terminal) ? 'it is terminal, and the reset was refused' : 'the reset released it and restarted nothing' }}
mhs_code: $step.reset.mhs_code

catches:
  the e-stop does nothing:
    subject: conveyor
    fails: the e-stop latches
    rules:
      - when: $request.method = 'mhs.safety.estop'
        request: { method: mhs.safety.status }
  a command clears the latch by itself:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $request.method = 'mhs.command'
        send:
          - method: mhs.safety.reset
            params: { session_id: $request.params.session_id, device_id: $request.params.device_id, deadline_ms: 5000 }
  the world runs on after a reset:
    subject: conveyor
    fails: nothing restarts
    rules:
      - when: $request.method = 'mhs.resource.read' and 'mhs.safety.reset' in $list($history.request.method)
        send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: cap.world.step.v1
              input: { ticks: 1 }
              command_id: $ulid()
              deadline_ms: 5000
  a stop that is declared terminal can be reset:
    subject: { reference: conveyor, manifest: { safety.estop.terminal: the drive is cut } }
    fails: the reset is refused
    really: { safety.estop.terminal: null }
