# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-031
name: a class that usually outlasts its maximum duration runs as an operation, with progress
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CAP-031]
required: false

steps:
  # No class of the catalogue usually outlasts its maximum.
  - { use: class_documents, with: { of: "$list($bindings[$not(catalogued)])" }, as: documents }
  - let:
      unbounded: >-
        $list($documents[
          verb = 'invoke' and $exists(constraints.max_duration_ms)
          and (typical_duration_ms ?? 0) > constraints.max_duration_ms
        ].capability_id)
  - pick_all: $bindings[capability_id in $unbounded and mode != 'replay']
    as: targets
    needs: a class whose typical_duration_ms is above its max_duration_ms
  - for_each: $targets
    each: target
    label: "{{ $target.capability_id }} on {{ $target.resource }}"
    steps:
      - needs:
          # An earlier maximum ends the wait first, and the answer is then cancelled or unknown (CORE-101).
          a maximum duration above the deadline of 100 ms: ($target.max_duration_ms ?? 600000) > 100
          a valid input for it:
            that: $target.runnable
            remedy: "{{ $target.why_not_runnable }}"
      - { open_session: $target, as: session }
      # Progress alone, since a device may have no other stream. Over HTTP the subscription comes first (TPT-017).
      - { when: $run.transport != 'http', listen: $target, as: connection }
      - call: mhs.subscribe
        params: { session_id: $session.session_id, streams: [{ stream: progress, device_id: $target.device_id }] }
        as: feed
      - when: $run.transport = 'http'
        use: listening
        with: { to: $target, session_id: $session.session_id, headers: {} }
        as: stream
      - use: permitted
        with: { command: { to: $target, input: $target.input, deadline_ms: 100, session_id: $session.session_id } }
        as: allowed
      - { command: $allowed, as: receipt }
      - needs:
          a command that is admitted, and takes longer than 100 ms:
            # A time-out has cut the command short; and even on a busy machine, an answer this late has waited for its end.
            that: >-
              $receipt.status != 'rejected' and (
                $not($receipt.status in ['completed', 'failed'])
                or ($receipt.error.mhs_code ?? '') = 'MHS.OUTCOME.TIMEOUT' or $step.receipt.elapsed_ms > 700
              )
            remedy: give {{ $target.capability_id }} a slow valid input in --fixtures
      - let: { operation: { session_id: $session.session_id, operation_id: "$receipt.operation_id ?? null" } }
      - finally:
          - { when: $operation.operation_id != null, use: ended, with: { of: $target, operation_id: $operation.operation_id } }
      - assert:
          # CORE-100 has the endpoint say running where CAP-031 says accepted.
          the answer is an operation that goes on: $receipt.status in ['accepted', 'running'] and $exists($receipt.operation_id)
      - receive: $stream ?? $connection
        until: $exists($heard.events[subscription_id = $feed.subscription_id and stream = 'progress'])
        within_ms: $min([$target.max_duration_ms ?? 5000, 5000]) + 500
        as: heard
      - { call: mhs.operations.get, to: $target, params: $operation, as: now }
      - let:
          progress: $list($heard.events[subscription_id = $feed.subscription_id and stream = 'progress'])
          goes_on: $now.status in ['accepted', 'running']
      - { when: $goes_on, call: mhs.operations.cancel, to: $target, params: $operation, may_fail_with: [MHS.OPERATION.*, MHS.OUTCOME.TIMEOUT] }
      - { use: ended, with: { of: $target, operation_id: $receipt.operation_id } }
      - needs:
          an operation that does not fail before it has any progress:
            that: $progress != [] or $now.status != 'failed'
            remedy: give {{ $target.capability_id }} a valid input in --fixtures that the device takes as it starts
      # The text sets no pace, so progress is overdue only once the operation has ended.
      - if: $progress = [] and $goes_on
        then:
          - untested: it still ran after five seconds, with no progress so far
            remedy: give {{ $target.capability_id }} a valid input in --fixtures that takes a second or two
        else:
          - assert:
              its progress is notified: { some: $progress }

detail: "{{ $count($targets) }} binding(s) ran as an operation and reported progress"

catches:
  it is run like any short command:
    subject: bench
    fails: the answer is an operation that goes on
    really: { "capabilities['x-cap.mhs-run.soak.v1'].constraints.long_running": false }
  no progress is sent:
    subject: bench
    fails: its progress is notified
    rules:
      - when: $event.params.stream = 'progress'
        event: drop
  the answer waits for the end:
    subject: bench
    fails: the answer is an operation that goes on
    rules:
      - on: mhs.command
        delay: 410
        request: { params.deadline_ms: 30000 }
  it fails at the deadline:
    subject: bench
    fails: the answer is an operation that goes on
    rules:
      - on: mhs.command
        response: { result.status: failed, result.error: { mhs_code: MHS.OUTCOME.TIMEOUT, message: too slow } }
