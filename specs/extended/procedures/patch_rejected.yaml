# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: patch_rejected
name: a write to a configure binding's resource is refused with one of these codes, and changes nothing
takes: [to, params, codes]

steps:
  - { read: $to, as: before }
  - { call: mhs.resource.write, to: $to, params: "$set($params, 'resource_id', $to.resource)", refusable: true, as: receipt }
  - read: $to
    as: after
    assert:
      the write is refused: $receipt.status = 'rejected'
      the revision stays: $after.revision = $before.revision
      the driver is not called:
        when: $run.in_process
        that: $step.receipt.bridge_calls = []
  - needs:
      an endpoint that gets as far as the check:
        that: $not($to.hardware) or $step.receipt.mhs_code != 'MHS.AUTH.HARDWARE_DISABLED'
        remedy: arm the device
  - assert:
      it gives the right reason: $step.receipt.mhs_code in $codes
