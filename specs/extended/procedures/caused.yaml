# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: caused
name: sends a command this many times for the events that it causes, whatever its outcome
takes: [cause, times]

steps:
  - for_each: $list([1..$times])
    each: turn
    steps:
      # Writing the same value twice changes nothing, so the probe takes its two inputs in turn.
      - let: { alternates: $exists($cause.input) and $exists($cause.to.alternate) and $turn % 2 = 0 }
      - command: "$alternates ? $set($cause, 'input', $cause.to.alternate) : $cause"
        may_fail_with: [MHS.*]
