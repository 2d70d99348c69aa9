# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: device_was_able
name: skips the test if the device's condition, not the endpoint, kept a command from completing
takes: [receipt]

steps:
  - needs:
      a device that is in a condition to carry out the command:
        that: >-
          $not($covers([
            'MHS.DEVICE.PRECONDITION_UNMET', 'MHS.DEVICE.NOT_READY', 'MHS.DEVICE.OFFLINE', 'MHS.DEVICE.FAULTED',
            'MHS.AUTH.HARDWARE_DISABLED', 'MHS.SAFETY.CUMULATIVE_LIMIT', 'MHS.SAFETY.LIMITS_UNSET'
          ], $receipt.error.mhs_code ?? ''))
        remedy: "{{ $receipt.capability_id }} met {{ $receipt.error.mhs_code }}: see to the device, or give another input in --fixtures"
  - if: ($receipt.error.mhs_code ?? null) = 'MHS.SAFETY.INTERLOCK_OPEN'
    then:
      - { call: mhs.safety.status, params: { device_id: $receipt.device_id }, omit: [session_id], as: status }
      - let: { open: "$list($status.interlocks[state != 'closed'].id)" }
      - needs:
          a device whose interlocks are closed: { none: $open, remedy: "close {{ $open }}" }
