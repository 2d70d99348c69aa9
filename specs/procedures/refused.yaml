# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: refused
name: the command is refused with one of these codes, before any effect
takes: [command, codes]

steps:
  # A simulator may keep a world for each session (SESS-009).
  - { read: { to: $command.to, session_id?: $command.session_id }, at_rest: true, as: before }
  - { command: $command, refusable: true, as: receipt }
  - read: { to: $command.to, session_id?: $command.session_id }
    at_rest: true
    as: after
    assert:
      the receipt is a refusal: $receipt.status = 'rejected'
      the revision stays: >-
        $after.revision = $before.revision
        and ($receipt.state_revision_after ?? $before.revision) = $before.revision
      the state stays:
        when: $command.to.stands_still
        that: $after.state_hash = $before.state_hash
      the driver is not called:
        when: $run.in_process
        that: $step.receipt.bridge_calls = []
  - needs:
      an endpoint that gets as far as the check:
        that: $not($command.to.hardware) or $step.receipt.mhs_code != 'MHS.AUTH.HARDWARE_DISABLED'
        remedy: arm the device
  - assert:
      it gives the right reason: $step.receipt.mhs_code in $codes

gives: $receipt
