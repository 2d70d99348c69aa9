# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: stop_cycle
name: one device's e-stop latches and blocks the attempt, if there is one, and its reset restarts nothing
takes: [subject, attempts]

steps:
  - let:
      declared: $subject.device.safety.estop
      reenables: $list($bindings[device_id = $subject.device_id and reenable])
      attempt?: "$attempts[0].{ 'to': $, 'input': input ?? {} }"
    assert:
      a declared re-enable is bound exactly once:
        when: $exists($declared.reenable)
        that: $count($reenables) = 1
  - finally:
      - { use: recovered, with: { of: $subject } }

  - { use: state_fields, with: { of: $subject }, as: running }
  - { estop: $subject, as: stop }
  - use: engaged
    with: { of: $subject }
    as: stopped
    assert:
      the e-stop latches: $stopped
      it takes no more than a second over its declared latency:
        when: $exists($stop.output.latency_ms) and $exists($declared.latency_ms)
        that: $stop.output.latency_ms <= $declared.latency_ms + 1000
  - when: $exists($attempt)
    use: latch_refuses
    with:
      command: $attempt
      codes:
        [MHS.SAFETY.ESTOP_ENGAGED, MHS.SAFETY.INTERLOCK_OPEN, MHS.SAFETY.SAFE_STATE, MHS.SAFETY.SAFE_STATE_UNREACHED]
  - when: $exists($declared.reenable)
    use: refused
    with: { command: { to: "$reenables[0]" }, codes: [MHS.SAFETY.ESTOP_ENGAGED] }

  - { use: in_safe_state, with: { of: $subject, moment: after the stop } }
  - { use: state_fields, with: { of: $subject }, as: halted }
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
      - when: $exists($attempt)
        use: latch_refuses
        with: { command: $attempt, codes: [MHS.SAFETY.ESTOP_ENGAGED] }
    else:
      - { read: $subject, as: before }
      - wait: 20
      - { call: mhs.safety.status, to: $subject, as: status }
      - { read: $subject, as: after }
      # A device beside the primary may rest with an interlock open, as a reader without its plate does (CORE-080).
      - let:
          guards: $list(($subject.device.safety.interlocks ?? [])[(reset_exempt ?? false) = false].id)
          open: $missing($guards, $list($status.interlocks[state = 'closed'].id))
      - if: $open != [] and $subject.device_id != $primary.device_id and $step.reset.mhs_code = 'MHS.SAFETY.RESET_REFUSED'
        then:
          - assert:
              the latch is kept: $still_engaged
          - note: "it stays latched, as its reset is rightly refused while {{ $open }} is not closed"
        else:
          - assert:
              the reset is accepted: $step.reset.mhs_code = null
              the latch is released: $not($still_engaged)
              # Hardware coasts and cools after a stop, so there the driver's word stands in for the state.
              nothing restarts: >-
                $after.revision = $before.revision
                and ($subject.hardware ? ($status.status.safe_state.achieved ?? true) : $step.after.steady_hash = $step.before.steady_hash)
          - { use: in_safe_state, with: { of: $subject, moment: after the reset } }
          - { use: state_fields, with: { of: $subject }, as: released }
          - use: reset_changes
            with:
              of: $subject
              readings: { rest: $running.fields, running: $running.fields, stopped: $halted.fields, after: $released.fields }
            as: returned
          - when: $returned != []
            note: "the reset took {{ $join($returned, ', ') }}"
          - { use: reenabled, with: { of: $subject } }
          # Only the probe is known to run whatever state its device is in.
          - when: $subject.device_id = ($probe.device_id ?? null) and $probe.runnable
            use: carried_out
            with: { command: $attempt }
