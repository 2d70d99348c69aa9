# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-087
name: after a terminal e-stop every reset is refused, and says why
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-087, CORE-080]
required: false
last: true

steps:
  - pick: $bindings[mode = 'simulated' and $exists(device.safety.estop.terminal)]
    as: target
    needs: a simulator whose e-stop is terminal
  # It is terminal once it starts, whether or not it works.
  - when: $run.in_process
    inject: { fault: stop_raise, to: $target, may_not_fire: true }
    steps:
      - estop: $target
      - { use: reset_turned_away, with: { of: $target, reasons: [terminal_estop, stop_path_pending] } }
  - estop: $target
  - for_each: [first, second]
    each: turn
    label: the {{ $turn }} reset
    steps:
      - use: reset_turned_away
        with: { of: $target, reasons: [terminal_estop] }
        as: refusal
        assert:
          it quotes the declaration, and says what to do: >-
            ($refusal.error.details.terminal ?? null) = $target.device.safety.estop.terminal
            and ($refusal.error.details.latched ?? null) = true
            and $not(($refusal.error.remediation ?? $refusal.error.details.remediation ?? null) in [null, ''])
  - { call: mhs.safety.status, to: $target, as: status }

assertions:
  the status says that it is terminated: ($status.estop.terminated ?? null) = true

detail: every reset was refused as terminal_estop
mhs_code: MHS.SAFETY.RESET_REFUSED

catches:
  the declaration is only for show:
    subject: &terminal
      reference: conveyor
      manifest: { safety.estop.terminal: The stop closes the connection. }
    really: { safety.estop.terminal: null }
    fails: the reset is refused, for the right reason
  only a stop that works is terminal:
    subject: *terminal
    fails: the reset is refused, for the right reason
    rules:
      - on: mhs.safety.reset
        when: $history[request.method = 'mhs.safety.estop'][-1].response.result.status = 'failed'
        response: { result.status: completed, result.error: null }
  the refusal drops the latch:
    subject: *terminal
    fails: the latch is kept, and the driver not reset
    rules:
      - when: $history[-1].request.method = 'mhs.safety.reset' and $exists($response.result.estop)
        response: { result.estop.engaged: false }
  the refusal does not say why:
    subject: *terminal
    fails: it quotes the declaration, and says what to do
    rules:
      - { on: mhs.safety.reset, response: { result.error.details.terminal: null } }
  the remediation is left blank:
    subject: *terminal
    fails: it quotes the declaration, and says what to do
    rules:
      - { on: mhs.safety.reset, response: { result.error.remediation: "" } }
  the status hides it:
    subject: *terminal
    fails: the status says that it is terminated
    rules:
      - { on: mhs.safety.status, response: { result.estop.terminated: null } }
