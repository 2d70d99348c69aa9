# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: held_past_its_bound
name: >-
  holds a command beyond its maximum duration; gives its `answer`, how long that took, and whether it was told to stop
  `in_time`
takes: [command]

steps:
  - let: { bound_ms: $command.to.max_duration_ms }
  - { use: permitted, with: { command: $command }, as: allowed }
  - inject: { fault: delay, to: $command.to, ms: $bound_ms + 2000 }
    steps:
      - { start: { command: $allowed }, as: waiting }
      # Where two may run at once, the same wait serves for both.
      - when: $command.to.mode = 'simulated' and ($command.to.declared.constraints.concurrency ?? 'shared') = 'shared'
        use: bounded_after_its_answer
        with: { command: $command }
      - { await: $waiting, as: answer }
  - { use: device_was_able, with: { receipt: $answer } }
  - needs:
      a device that is not busy: { that: $step.answer.mhs_code != 'MHS.DEVICE.BUSY', remedy: run again when it is free }
      an answer that waits for the end of the operation: $not($answer.status in ['accepted', 'running'])
  - when: $answer.status = 'unknown' and $exists($answer.operation_id)
    use: ended
    with: { of: $command.to, operation_id: $answer.operation_id }
    as: final
    assert:
      the held call was told to stop: $final.status != 'completed'
  - let:
      elapsed_ms: $step.answer.elapsed_ms
      # A slow device may take a while to be safe, so the endpoint's own times count too.
      asked_ms: >-
        $exists($answer.cancellation.requested_at)
        ? $toMillis($answer.cancellation.requested_at) - $toMillis($answer.started_at ?? $answer.accepted_at)
        : $elapsed_ms

# The grace of a quarter of a second, and half a second for the answer to arrive.
gives: { answer: $answer, elapsed_ms: $elapsed_ms, in_time: "$min([$elapsed_ms, $asked_ms]) <= $bound_ms + 750" }
