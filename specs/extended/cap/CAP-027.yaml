# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-027
name: revisions are whole numbers that never go back, and counts are integers
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CAP-027]
required: false

steps:
  - use: usable_probe
  - { read: $probe, as: before }
  - { use: completed, with: { command: { to: $probe, input: $probe.input } }, as: receipt }
  - { read: $probe, as: after }
  - let:
      revisions: >-
        $value([
          $before.revision,
          $receipt.state_revision_before ?? $before.revision,
          $receipt.state_revision_after ?? $after.revision,
          $after.revision
        ])
      # Padded to the digits of a 64-bit number, they compare as text, also beyond 2^53.
      digits: $revisions.$pad($string($), -20, '0')
      numbers: $append($numericFields($probe.output_schema), $numericFields($probe.class.output_schema ?? {}))
      counts: $list($numbers[integer].path)
      output: $receipt.output ?? {}
      state_schema: $probe.device.resources[resource_id = $probe.resource][0].state_schema ?? {}
      state_counts: $list($numericFields($state_schema)[integer].path)
      # A schema may allow a word, such as "auto", in place of the count.
      fits: { output: "$checkValue($probe.output_schema, $output).valid", state: "$checkValue($state_schema, $after.state).valid" }
      odd_output: $list($leaves($output)[value != null and $not($isInteger(value)) and ($type(value) = 'number' or $not($fits.output))])
      odd_state: $list($leaves($after.state)[value != null and $not($isInteger(value)) and ($type(value) = 'number' or $not($fits.state))])
    assert:
      each revision is a whole number, or its decimal text: $all($revisions.$matches($string($), '^[0-9]+$'))
      none is below an earlier one: $digits = $sort($digits)
      each count in the output is a JSON integer:
        none: $odd_output[$replace(path, /\[\d+\]/, '[*]') in $counts].path
      so is each in the state:
        none: $odd_state[$replace(path, /\[\d+\]/, '[*]') in $state_counts].path
  # A simulator that builds its world anew is apt to count from 0 again.
  - let:
      plain: $list($bindings[mode = 'simulated' and runnable and $not(gated or long_running) and cumulative = []])
      actions: $list($plain[eligible and capability_id != 'cap.world.reset.v1'])
      resets: $list($plain[capability_id = 'cap.world.reset.v1' and device_id in $list($actions.device_id)])
  - if: $resets != []
    then:
      - let: { reset: "$resets[0]", action: "$actions[device_id = $reset.device_id][0]" }
      - { use: undone_afterwards, with: { of: $reset } }
      - { use: attempted, with: { to: $action, input: $action.input } }
      - { read: $reset, as: used }
      - { use: attempted, with: { to: $reset, input: $reset.input }, as: sent }
      - { when: $not($sent.completed), note: "no reset was judged, since it ended as {{ $sent.ending }}" }
      - read: $reset
        as: fresh
        assert:
          a reset of the world does not take the revision back: >-
            $pad($string($fresh.revision), -20, '0') >= $pad($string($used.revision), -20, '0')

detail: "the revision went from {{ $before.revision }} to {{ $after.revision }}"

catches:
  a revision has a fraction:
    subject: conveyor
    fails: each revision is a whole number, or its decimal text
    rules:
      - on: mhs.command
        response: { result.state_revision_after: 0.5 }
  the revision starts over after a command:
    subject: conveyor
    fails: none is below an earlier one
    rules:
      - on: mhs.resource.read
        response: { result.revision: 0 }
  the revision starts over with the world:
    subject: bench
    fails: a reset of the world does not take the revision back
    rules:
      - on: mhs.resource.read
        when: $exists($history[(request.params.capability_id ?? null) = 'cap.world.reset.v1'])
        response: { result.revision: 0 }
  a count of ticks has a fraction:
    subject: conveyor
    fails: each count in the output is a JSON integer
    rules:
      - on: mhs.command
        response: { result.output.tick: 10.5 }
  the binding declares the count a fraction:
    subject: conveyor
    fails: each count in the output is a JSON integer
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities['cap.world.step.v1'].output_schema.properties.tick": { type: number } }
      - on: mhs.command
        response: { result.output.tick: 10.5 }
  the state gives its ticks as text:
    subject: conveyor
    fails: so is each in the state
    rules:
      - on: mhs.resource.read
        when: $exists($response.result.state.tick)
        response: { result.state.tick: $string($response.result.state.tick) }
