# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-003
name: a reset releases the latch only with every interlock closed, and starts nothing
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-003, CORE-080, SAFE-041, CORE-082]
required: false

needs:
  the harness, to hold an interlock open:
    that: $run.in_process
    remedy: run the driver in-process with --package or --factory

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick_all: $stoppable[$exists((device.safety.interlocks ?? [])[(reset_exempt ?? false) = false])]
    as: guarded
    needs: an interlock that is not exempt from resets
  - for_each: $stoppable
    each: target
    label: "{{ $target.device_id }}"
    steps:
      - finally:
          - { use: recovered, with: { of: $target } }
      - estop: $target
      - let: { hard: "$list(($target.device.safety.interlocks ?? [])[(reset_exempt ?? false) = false].id)" }
      - for_each: $hard
        may_be_empty: true
        each: id
        label: "{{ $id }}"
        steps:
          - inject: { fault: interlock_open, interlock: { id: $id, device_id: $target.device_id } }
            steps:
              - { use: reset_refused, with: { of: $target, interlock_id: $id } }
          - inject: { fault: interlock_unknown, interlock: { id: $id, device_id: $target.device_id } }
            steps:
              - { use: reset_refused, with: { of: $target, interlock_id: $id } }
      # A check that ends at the first offender names only that one.
      - when: $count($hard) > 1
        inject: { fault: interlock_open, interlock: { id: "$hard[0]", device_id: $target.device_id } }
        steps:
          - inject: { fault: interlock_open, interlock: { id: "$hard[-1]", device_id: $target.device_id } }
            steps:
              - reset: $target
                as: twice
                assert:
                  with two interlocks open, the refusal lists both:
                    none: >-
                      $missing([$hard[0], $hard[-1]], $list(($twice.error.interlocks ?? $twice.error.data.interlocks ?? []).id))
      - use: released
        with: { of: $target }
        as: calls
      - let:
          stops: $list($bindings[device_id = $target.device_id and (stop or safe_state)].capability_id)
        assert:
          the driver is asked for nothing but its reset, or to stop:
            none: $calls[effectful and method in ['call', 'write', 'restore'] and $not((capability_id ?? null) in $stops)]
      - { use: reenabled, with: { of: $target } }
      - for_each: $value($target.device.safety.interlocks ?? [])[reset_exempt ?? false].id
        may_be_empty: true
        each: exempt
        label: "with the exempt {{ $exempt }} open"
        steps:
          - estop: $target
          - inject: { fault: interlock_open, interlock: { id: $exempt, device_id: $target.device_id }, may_not_fire: true }
            steps:
              - { use: released, with: { of: $target } }
          - { use: reenabled, with: { of: $target } }

detail: "{{ $count($guarded) }} device(s) stayed latched while an interlock was open or unknown"
mhs_code: MHS.SAFETY.RESET_REFUSED

catches:
  a reset overlooks the second interlock:
    subject: { reference: bench, device: 0 }
    fails: the reset is refused
    really: { "safety.interlocks[1].reset_exempt": true }
  a reset sets the belt running:
    subject: conveyor
    fails: the driver is asked for nothing but its reset, or to stop
    rules:
      - on: mhs.safety.reset
        when: $response.result.status = 'completed'
        then_send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: x-cap.mhs-reference.start.v1
              input: { speed_mm_s: 50 }
              command_id: $ulid()
              deadline_ms: 5000
  the refusal does not say which interlock:
    subject: conveyor
    fails: the refusal names the interlock
    rules:
      - on: mhs.safety.reset
        when: $response.result.status = 'rejected'
        response: { result.error: { mhs_code: MHS.SAFETY.RESET_REFUSED, message: refused } }
  the refusal gives no reason that a host can act on:
    subject: conveyor
    fails: it gives that as its reason, and lists the interlock (CORE-080)
    rules:
      - on: mhs.safety.reset
        when: $response.result.status = 'rejected'
        response: { result.error.details.reason: null }
  the reset is said to be refused, and releases the latch:
    subject: conveyor
    fails: the latch is kept
    really: { "safety.interlocks[0].reset_exempt": true }
    rules:
      - on: mhs.safety.reset
        response:
          result.status: rejected
          result.error: { mhs_code: MHS.SAFETY.RESET_REFUSED, interlocks: [{ id: door_closed, state: open }] }
  the reset is acknowledged, and the latch stays:
    subject: conveyor
    fails: the reset releases the latch
    rules:
      - on: mhs.safety.reset
        when: $response.result.status = 'completed'
        then_send: [{ method: mhs.safety.estop, params: {} }]
  an exempt interlock blocks the reset too:
    subject: { reference: bench, device: 0 }
    fails: the reset releases the latch
    really: { "safety.interlocks['waste_has_room'].reset_exempt": false }
  the refusal lists only the first interlock that is open:
    subject: bench
    fails: with two interlocks open, the refusal lists both
    rules:
      - on: mhs.safety.reset
        when: $count($response.result.error.interlocks) > 1
        response: { result.error.interlocks: "$list($response.result.error.interlocks[0])" }
