# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-079
name: over stdio, neither an e-stop nor a cancel waits behind a request that blocks
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-079]
required: false

steps:
  - needs:
      the stdio transport: $run.transport = 'stdio'
  - { use: latching_simulators, as: simulators }
  - { use: slow_commands, as: slow }
  - pick: $slow[to.device_id in $list($simulators.device_id) and $not(to.gated)]
    as: command
    needs: a slow command on a simulator whose e-stop latches
  - { use: unhindered, with: { command: $command } }
  - { start: { command: $command }, as: blocking }
  - wait: 100
  - let: { due: $toMillis($clock()) }
  - estop: $command.to
  - { await: $blocking, as: answer }
  - needs:
      a command that is under way when the stop comes:
        that: $answer.status != 'rejected'
        remedy: run again when the endpoint has less to do
      a request that would block for a quarter of a second more: >-
        $not($answer.status in ['accepted', 'running', 'completed'] and $step.answer.elapsed_ms < 350)
  # A final receipt need not name an operation.
  - { use: interrupted, with: { of: $command.to, operation_id: $answer.operation_id, due: $due }, when: $exists($answer.operation_id), as: final }
  - assert:
      the stop ends the request that was before it: $answer.status = 'cancelled' and ($final.status ?? 'cancelled') = 'cancelled'

  # An operation has no id until its request is answered, so the cancel takes two at once. Those of the hook last two seconds.
  - for_each: $list($slow[to.device_id = $command.to.device_id and to.hook and (to.declared.constraints.concurrency ?? 'shared') = 'shared'][0])
    may_be_empty: true
    each: delay
    steps:
      - { use: recovered, with: { of: $delay.to } }
      - { use: under_way, with: { command: $delay }, as: earlier }
      - { start: { command: $delay, may_fail_with: [MHS.LIMIT.OPERATION_LIMIT] }, as: later }
      - wait: 50
      - { call: mhs.operations.cancel, to: $delay.to, params: { operation_id: $earlier.operation_id }, as: cancel }
      - estop: $delay.to
      - { await: $later, as: ahead }
      - when: $step.ahead.outcome = 'error'
        note: a session may run only one operation, so no request was ahead of the cancel
      - assert:
          a cancel is answered before the request ahead of it has run out: $step.cancel.elapsed_ms < 1500

  # The catalogue's e-stop is one too (CORE-074), though its method is that of any command.
  - let:
      bound: $list($bindings[capability_id = 'cap.motion.estop.v1' and runnable and device_id in $list($simulators.device_id)])
  - for_each: $list($slow[to.device_id in $list($bound.device_id) and $not(to.gated)][0])
    may_be_empty: true
    each: other
    steps:
      - let: { halt: "$bound[device_id = $other.to.device_id][0]" }
      - { use: recovered, with: { of: $other.to } }
      - { start: { command: $other }, as: holding }
      - wait: 30
      - let: { sent_at: $toMillis($clock()) }
      - command: { to: $halt, input: $halt.input }
      - await: $holding
        as: held
        assert:
          the e-stop command does not let the request before it run on: >-
            $not($held.status in ['accepted', 'running', 'completed']) or $step.held.elapsed_ms < 350 or $toMillis($clock()) < $sent_at + 250

detail: the e-stop overtook {{ $command.to.capability_id }}, and cancelled it

catches:
  the reader serves one line after another:
    subject: { reference: conveyor, test_profile: true, transport: stdio }
    fails: the stop ends the request that was before it
    rules:
      - { on: mhs.safety.estop, delay: 2100 }
  only the e-stop has a way past:
    subject: { reference: conveyor, test_profile: true, transport: stdio }
    fails: a cancel is answered before the request ahead of it has run out
    rules:
      - { on: mhs.operations.cancel, when: "$count($list($history[request.method = 'mhs.safety.estop'])) = 1", delay: 1550 }
  the e-stop command waits its turn:
    subject: { reference: bench, transport: stdio }
    fails: the e-stop command does not let the request before it run on
    rules:
      - { when: "($request.params.capability_id ?? null) = 'cap.motion.estop.v1'", delay: 1100 }
