# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TDRV-104
name: on a simulated device, an input on a bound is accepted, and a setting is not clamped short of it
about: driver
level: CL3
group: OP
sends: actuation
last: true
spec_ref: [DRV-020, CORE-071]
required: false

steps:
  - { use: driver_bindings, as: found }
  - pick_all: $found.runnable[mode = 'simulated' and limited and cumulative = [] and $not(stop or safe_state)]
    as: limited
    needs: a simulated binding with a limit, and without a budget
  - for_each: $limited
    each: binding
    label: "{{ $binding.device_id }}: {{ $binding.capability_id }}"
    steps:
      - let:
          every: $boundInputs($binding)
          # The longest that an action may take is not waited for.
          bounds: >-
            $list($every[kind = 'min' or $binding.verb = 'write' or $not(unit in ['ms', 's', 'min', 'h'] or path = 'ticks')])
          # Where several quantities act together, each may be in range and the whole out of reach.
          independent: >-
            $binding.verb = 'write' or $count($distinct($list($every.$replace(path, /\[\d+\]$/, '')))) = 1
      - for_each: $bounds
        may_be_empty: true
        each: bound
        label: "{{ $bound.path }} at its {{ $bound.kind }}, {{ $json($bound.input) }}"
        steps:
          - let: { slow: $binding.long_running and $binding.cancellable, is_write: $binding.verb = 'write' }
          - { use: read_back, when: $is_write, with: { to: $binding, input: $bound.input }, as: written }
          - { use: begun, when: $slow and $not($is_write), with: { to: $binding, input: $bound.input }, as: started }
          - use: attempted
            when: $not($exists($started)) and ($written.sent ?? null) = null
            with: { to: $binding, input: $bound.input }
            as: sent
          - if: ($started.operation_id ?? null) != null
            then:
              - call: mhs.operations.cancel
                to: $binding
                params: { operation_id: $started.operation_id }
                may_fail_with: [MHS.OPERATION.*]
          - when: ($started.operation_id ?? null) != null
            use: ended
            with: { of: $binding, operation_id: $started.operation_id }
            as: final
          - let:
              # A driver may refuse the value after the first answer.
              receipt: "$value($final.status ?? '') = 'failed' ? $final : $started.answer ?? $sent.receipt ?? $written.sent.receipt"
              code: $receipt.error.mhs_code ?? ''
              refusal: "$code = '' ? [] : [$code & ': ' & ($receipt.error.message ?? '')]"
              # Any other refusal may be for the state that the device is in.
              for_the_value: >-
                $code in ['MHS.SAFETY.ENVELOPE_VIOLATION', 'MHS.CAPABILITY.INPUT_INVALID']
                or ($code = 'MHS.ADAPTER.SHIM_FAILED' and $is_write)
              # A device may refuse a low alarm above its high one, and the driver must let that through.
              paired: >-
                $code = 'MHS.ADAPTER.SHIM_FAILED' and $exists($every[path != $bound.path and (unit ?? null) = ($bound.unit ?? null)])
            assert:
              an input on the bound is accepted:
                when: $code = '' or ($for_the_value and $independent and $not($paired))
                none: $refusal
              it is accepted beside the other values of its input:
                when: $for_the_value and $not($independent) or $paired or ($code = 'MHS.ADAPTER.SHIM_FAILED' and $not($is_write))
                none: $refusal
                else: warn
          - { use: agreeing, when: $is_write, with: { to: $binding, fields: "$list($written.fields[promised])" } }
          - when: $code != '' and $not($for_the_value or $code = 'MHS.ADAPTER.SHIM_FAILED')
            note: "{{ $bound.path }} of {{ $binding.capability_id }} was not tried at its {{ $bound.kind }}: {{ $code }}"
        gives: $code = ''
        as: accepted
    gives: $count($accepted[$])
    as: counts
  - needs:
      a min or a max that the device was in a state to reach: $sum($counts) > 0

detail: "{{ $sum($counts) }} bound(s) were reached"

catches:
  the device takes less than the declared limit:
    subject: bench
    fails: an input on the bound is accepted
    rules:
      - on: mhs.command
        when: $request.params.input.setpoint > 55
        request: { params.input.setpoint: 1000 }
  the driver clamps a setting:
    subject: bench
    fails: what is written reads back
    rules:
      - on: mhs.command
        when: $request.params.input.setpoint > 45
        request: { params.input.setpoint: 45 }
  one end of an axis is out of reach:
    subject: arm
    fails: it is accepted beside the other values of its input
    rules:
      - on: mhs.command
        when: $request.params.input.position.x > 400
        request: { params.input.position.x: 1000 }
