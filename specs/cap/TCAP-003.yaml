# yaml-language-server: $schema=../schemas/spec.schema.json
id: TCAP-003
name: a command has an effect that can be seen
about: driver
level: CL2
group: OP
sends: actuation
spec_ref: [CAP-013]
required:
  there is a probe: $exists($probe)
  it is a write, or its class requires no output: >-
    $probe.verb = 'write' or $count($probe.class.output_schema.required ?? []) = 0

let:
  inputs: "$exists($probe.alternate) ? [$probe.input, $probe.alternate] : [$probe.input]"

steps:
  - use: usable_probe
  - needs:
      a second valid input for a write:
        that: $probe.verb != 'write' or $exists($probe.alternate)
        remedy: give {{ $probe.capability_id }} an alternate in --fixtures
  - { read: $probe, at_rest: true, as: before }
  - for_each: $inputs
    each: input
    steps:
      - { use: carried_out, with: { command: { to: $probe, input: $input } }, as: receipt }
      - { read: $probe, at_rest: true, as: reading }
    gives:
      hash: $step.reading.steady_hash
      output: $json($receipt.output ?? null)
    as: results
  - let:
      outputs: $distinct($list($results.output))
      said_something: $missing($outputs, ['null', '{}', '[]']) != []
  - needs:
      an effect that can be told from what moves by itself:
        that: >-
          $probe.verb != 'write' or $results[0].hash != $results[1].hash
          or $not($probe.device_id in $list($run.moving.device_id))
        remedy: show what was written in a field of the state that does not move

assertions:
  two different writes leave different states:
    when: $probe.verb = 'write'
    that: $results[0].hash != $results[1].hash
  an invoke changes the state, or its output follows its input:
    when: $probe.verb != 'write'
    that: $any($results.(hash != $step.before.steady_hash)) or ($said_something and $count($outputs) = $count($inputs))

detail: "{{ $probe.verb }} {{ $probe.capability_id }} has an effect"

catches:
  the driver ignores the value that is written:
    subject: bench
    fails: two different writes leave different states
    rules:
      - on: mhs.command
        request:
          params.input: $history[request.method = 'mhs.command'][0].request.params.input ?? $request.params.input
  the command does nothing, and says the same each time:
    subject: conveyor
    fails: an invoke changes the state, or its output follows its input
    rules:
      - on: mhs.command
        request: { params.capability_id: cap.world.state.v1, params.input: {} }
