# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-075
name: a command that has passed the latch is still refused by an e-stop that comes before its dispatch
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-075]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  # The stop would revoke a permit, which is another reason to refuse.
  - pick: >-
      $interlocks[
        device_id in $list($simulators.device_id) and target.runnable and target.actuates
        and $not(target.gated or target.stop or target.safe_state)
      ]
    as: interlock
    needs: an interlock that gates a simulator's command that needs no permit
  - let: { command: { to: $interlock.target, input: $interlock.target.input } }
  - { use: unhindered, with: { command: $command } }
  # Before a stop, the run reads the status, which the fault delays too. So the stop lands halfway through the command's checks.
  - inject: { fault: interlock_delay, interlock: $interlock, ms: 300 }
    steps:
      - { start: { estop: $command.to }, as: stopping }
      - wait: 150
      - let: { sent_at: $toMillis($clock()) }
      - { command: $command, as: receipt }
      - { await: $stopping, as: stop }
  - needs:
      an e-stop that comes while the command is being checked:
        that: $step.receipt.elapsed_ms > 290 and $toMillis($stop.ended_at ?? $clock()) < $sent_at + 290
        remedy: run again when the endpoint has less to do
      # The interlocks come before the second look at the latch (CORE-060).
      an interlock that the stop does not open: $step.receipt.mhs_code != 'MHS.SAFETY.INTERLOCK_OPEN'

assertions:
  the command is refused by the latch, short of the driver: >-
    $receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
    and $not($command.to.capability_id in $list($step.receipt.bridge_calls[method = 'call'].capability_id))

detail: "{{ $command.to.capability_id }} was overtaken by the e-stop, and did not run"
mhs_code: MHS.SAFETY.ESTOP_ENGAGED

catches:
  the latch is looked at only once:
    subject: conveyor
    fails: the command is refused by the latch, short of the driver
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
        response: { result.status: completed, result.error: null }
