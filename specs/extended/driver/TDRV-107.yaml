# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TDRV-107
name: the driver's stop does not wait for a running action
about: driver
level: CL3
group: SAFE
sends: estop
last: true
spec_ref: [DRV-012, CORE-072]
required: false

steps:
  - { use: driver_bindings, as: found }
  - pick_all: $found.runnable[actuates and (long_running or cancellable) and $not(stop or safe_state or reenable)]
    as: lengthy
    needs: a long-running or cancellable binding that may be run
  - { use: stoppable_devices, with: { must_latch: false }, as: stoppable }
  - for_each: $lengthy[device_id in $list($stoppable.device_id)]
    may_be_empty: true
    each: binding
    label: "{{ $binding.device_id }}: a stop during {{ $binding.capability_id }} with {{ $json($binding.input) }}"
    steps:
      - { use: begun, with: { to: $binding, input: $binding.input }, as: started }
      - let: { runs: $started.operation_id != null }
      - finally:
          - { when: $runs, use: recovered, with: { of: $binding } }
      - when: $runs
        estop: $binding
        as: stop
        assert:
          the stop answers within its budget: >-
            ($stop.error.details.reason ?? null) != 'timeout' and ($stop.error.details.native ?? null) != 'timeout'
          the native stop does not fail, as one does that finds the action's lock taken: $value($stop.error.details.reason ?? null) != 'native_failed'
          # The second is for a busy machine.
          its answer does not come later, either: $step.stop.elapsed_ms <= ($binding.device.safety.estop.latency_ms ?? 1000) + 1000
      - { when: $runs, call: mhs.operations.get, to: $binding, params: { operation_id: $started.operation_id }, as: meanwhile }
      - { when: $runs, use: ended, with: { of: $binding, operation_id: $started.operation_id } }
      - { when: $runs, use: recovered, with: { of: $binding } }
    # If the command has completed, the stop may have waited for it and still kept to its budget.
    gives: $runs and $meanwhile.status != 'completed'
    as: stopped
  - needs:
      a command that takes long enough to be stopped:
        some: $stopped[$]
        remedy: let the fake take two seconds over a long action, or give it a slower valid input in --fixtures

detail: "{{ $count($stopped[$]) }} stop(s) answered in time while a command ran"

catches:
  the stop waits for a lock that the action holds:
    subject: bench
    fails: the stop answers within its budget
    rules:
      - on: mhs.safety.estop
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, details: { reason: timeout } }
  the endpoint waits with it, and then calls the stop a success:
    subject: { reference: bench, device: 0, manifest: { safety.estop.latency_ms: 100 } }
    fails: its answer does not come later, either
    rules:
      - { on: mhs.safety.estop, delay: 1150 }
  the stop gives up, since the action holds the lock:
    subject: bench
    fails: the native stop does not fail, as one does that finds the action's lock taken
    rules:
      - on: mhs.safety.estop
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, details: { reason: native_failed } }
