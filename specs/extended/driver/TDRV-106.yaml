# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TDRV-106
name: the driver itself heeds a cancel
about: driver
level: CL3
group: OP
sends: actuation
last: true
spec_ref: [CORE-071, OP-011]
required: false

steps:
  - { use: driver_bindings, as: found }
  - pick_all: $found.runnable[cancellable and $not(stop or safe_state or reenable)]
    as: cancellable
    needs: a cancellable binding that may be run
  - for_each: $cancellable
    each: binding
    label: "{{ $binding.device_id }}: {{ $binding.capability_id }} with {{ $json($binding.input) }}"
    steps:
      - { use: begun, with: { to: $binding, input: $binding.input }, as: started }
      - let: { runs: $started.operation_id != null }
      # An endpoint may hold its answer until the operation ends, and that counts towards the second.
      - when: $runs
        call: mhs.operations.cancel
        to: $binding
        params: { operation_id: $started.operation_id, deadline_ms: 1000 }
        may_fail_with: [MHS.OPERATION.*, MHS.OUTCOME.TIMEOUT]
        as: cancel
      - when: $runs
        poll: { call: mhs.operations.get, to: $binding, params: { operation_id: $started.operation_id } }
        until: $not($soon.status in ['accepted', 'running', 'unknown'])
        within_ms: $max([1, $ceil(1000 - $step.cancel.elapsed_ms)])
        as: soon
      - { when: $runs, use: ended, with: { of: $binding, operation_id: $started.operation_id }, as: final }
      # One that completes within the second may have been about to.
      - let:
          # A machine, such as a centrifuge, may need longer to come to rest than we wait.
          coasts: $runs and $binding.hardware and $final.status in ['accepted', 'running', 'unknown']
          told: $runs and $not($coasts) and $soon.status in ['accepted', 'running', 'unknown', 'cancelled']
        assert:
          it does not run to its end after a cancel: { when: $told, that: $final.status = 'cancelled' }
          it ends within a second of the cancel:
            when: $told and $final.status = 'cancelled'
            that: $soon.status = 'cancelled'
            else: warn
      # One that ended otherwise may still have been cut short. Left alone, it then runs on.
      - when: $runs and $binding.mode = 'simulated' and $soon.status in ['completed', 'failed']
        use: begun
        with: { to: $binding, input: $binding.input }
        as: again
      - let: { rerun: "$again.operation_id ?? null" }
      - when: $rerun != null
        poll: { call: mhs.operations.get, to: $binding, params: { operation_id: $rerun } }
        until: $not($alone.status in ['accepted', 'running', 'unknown'])
        within_ms: 1500
        as: alone
      - let: { cut_short: "$rerun != null and $alone.status in ['accepted', 'running']" }
        assert:
          what a cancel cuts short ends as cancelled, and not with an exception:
            when: $cut_short
            that: ($soon.error.mhs_code ?? null) != 'MHS.ADAPTER.SHIM_FAILED'
          # The second run may take longer for the state that the first has left.
          nor as completed or failed, as it does if the driver just returns: { when: $rerun != null, that: $not($cut_short), else: warn }
      - when: $cut_short
        call: mhs.operations.cancel
        to: $binding
        params: { operation_id: $rerun }
        may_fail_with: [MHS.OPERATION.*, MHS.OUTCOME.TIMEOUT]
      - { when: $cut_short, use: ended, with: { of: $binding, operation_id: $rerun } }
      - { when: $coasts, untested: it had not ended six seconds after the cancel, remedy: run this test on the driver's fake }
    gives: { id: $binding.capability_id, told: $told or $cut_short }
    as: results
  - when: $count($results[$not(told)]) > 0
    note: "too quick to show it: {{ $join($list($results[$not(told)].id), ', ') }}"
  - needs:
      a command that takes long enough to be cancelled:
        some: $results[told]
        remedy: let the fake take two seconds over a cancellable action, or give it a slower valid input in --fixtures

detail: "{{ $count($results[told]) }} running command(s) ended as cancelled"

catches:
  a long action never looks for a cancel:
    subject: &slow
      reference: bench
      device: 0
      manifest: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.max_duration_ms": 5000 }
      fixtures: { x-cap.mhs-run.soak.v1: { valid: { duration_ms: 2000 } } }
    fails: it does not run to its end after a cancel
    rules:
      - { on: mhs.operations.cancel, request: { method: mhs.operations.get } }
  it looks only now and then:
    subject: *slow
    fails: it ends within a second of the cancel
    rules:
      - on: mhs.operations.get
        when: $toMillis($clock()) - $toMillis($response.result.ended_at) < 1500
        response: { result.status: running }
  it raises an error of its own at a cancel:
    subject: *slow
    fails: what a cancel cuts short ends as cancelled, and not with an exception
    rules:
      - on: mhs.operations.get
        when: &cancelled $response.result.status = 'cancelled'
        response:
          result.status: failed
          result.error: { mhs_code: MHS.ADAPTER.SHIM_FAILED, message: driver raised RuntimeError }
  it leaves its loop at a cancel, and returns as usual:
    subject: *slow
    fails: nor as completed or failed, as it does if the driver just returns
    rules:
      - { on: mhs.operations.get, when: *cancelled, response: { result.status: completed } }
