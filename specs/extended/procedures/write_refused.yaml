# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: write_refused
name: a write gets a rejected receipt with this code, or one of these, before any effect; gives the receipt
takes: [to, params, code]

steps:
  - { read: $to, as: before }
  - call: mhs.resource.write
    to: $to
    params: $set($params, 'resource_id', $to.resource)
    refusable: true
    may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND, MHS.SESSION.CAPABILITY_NOT_GRANTED]
    as: receipt
  - needs:
      mhs.resource.write: $step.receipt.mhs_code != 'MHS.PROTOCOL.METHOD_NOT_FOUND'
      a principal who may write: $step.receipt.mhs_code != 'MHS.SESSION.CAPABILITY_NOT_GRANTED'
  - read: $to
    as: after
    assert:
      the write is rejected: $receipt.status = 'rejected'
      the revision stays: $after.revision = $before.revision
      the receipt is one of the configure class: $receipt.capability_id = 'cap.device.configure.v1'
      the driver is not called:
        when: $run.in_process
        that: $step.receipt.bridge_calls = []
  # Of all that may be wrong with a device, only arming comes before a limit, and nothing before the latch (CORE-060).
  - when: >-
      $not('MHS.SAFETY.ESTOP_ENGAGED' in $list($code))
      and ($not('MHS.SAFETY.ENVELOPE_VIOLATION' in $list($code)) or $step.receipt.mhs_code = 'MHS.AUTH.HARDWARE_DISABLED')
    use: device_was_able
    with: { receipt: $receipt }
  - assert:
      it gives the right reason: $step.receipt.mhs_code in $list($code)

gives: $receipt
