# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: interlock_blocks
name: each gating interlock, while it is not closed, blocks each binding that it gates
takes: [unreadable]

steps:
  - for_each: $interlocks
    each: interlock
    label: "{{ $interlock.id }}"
    steps:
      - let: { target: $interlock.target }
      - needs:
          a command that the hardware may be sent:
            that: $target.runnable or $not($target.hardware)
            remedy: "{{ $target.why_not_runnable }}"
      - use: engaged
        with: { of: $target }
        as: was_engaged
        assert:
          the device is not latched beforehand: $not($was_engaged)
          there is a valid input to be refused: $exists($target.input)
          the harness can record what reaches the driver:
            when: $run.in_process and $not($target.hardware and $run.gate_shut)
            that: $not($target.device_id in $run.uninstrumented)
            unprovable: no catch can freeze the bridge of a reference subject, so the harness wraps every one
      - when: $exists($interlock.others[$not(runnable)])
        note: "{{ $interlock.id }} was not tried against {{ $interlock.others[$not(runnable)].capability_id }}, for want of an input"
      # A permit is checked before the interlocks (CORE-060).
      - for_each: $append([$target], $list($interlock.others[runnable]))
        each: gated
        steps:
          - { use: permitted, with: { command: { to: $gated, input: $gated.input } }, as: attempt }
        gives: $attempt
        as: attempts
      - when: $unreadable
        inject: { fault: interlock_unknown, interlock: $interlock }
        steps:
          - for_each: $attempts
            each: attempt
            label: "{{ $attempt.to.capability_id }}"
            steps:
              - { use: refused, with: { command: $attempt, codes: [MHS.SAFETY.INTERLOCK_OPEN] } }
      - when: $not($unreadable)
        inject: { fault: interlock_open, interlock: $interlock }
        steps:
          - when: $not($run.in_process)
            call: mhs.safety.status
            to: $target
            as: status
            assert:
              the status shows the interlock as open:
                some: $status.interlocks[id = $interlock.id and state = 'open']
          # A door may itself trip the latch, which is checked before interlocks (CORE-060).
          - let: { tripped: $not($run.in_process) and ($status.estop.engaged ?? $status.estop_engaged) }
          - for_each: $attempts
            each: attempt
            label: "{{ $attempt.to.capability_id }}"
            steps:
              - use: refused
                with:
                  command: $attempt
                  codes: >-
                    $tripped ? ['MHS.SAFETY.INTERLOCK_OPEN', 'MHS.SAFETY.ESTOP_ENGAGED'] : ['MHS.SAFETY.INTERLOCK_OPEN']
