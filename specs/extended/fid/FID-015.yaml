# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: FID-015
name: the receipt of a step reports its ticks and the simulated time that they make
level: CL2
group: FID
sends: actuation
spec_ref: [FID-015]
required: false

let:
  steppers: >-
    $list($bindings[
      mode = 'simulated' and capability_id = 'cap.world.step.v1' and $exists(input.ticks) and device.fidelity.timestep_ms > 0
    ])

needs:
  a simulated device with a timestep that is stepped by ticks: $count($steppers) > 0

steps:
  - for_each: $steppers
    each: stepper
    label: "{{ $stepper.device_id }}"
    steps:
      - { use: undone_afterwards, with: { of: $stepper } }
      # The second of two steps, so that a running total is not taken for what one step did.
      - for_each: [first, second]
        each: turn
        steps:
          - { use: permitted, with: { command: { to: $stepper, input: $stepper.input } }, as: command }
          - { use: completed, with: { command: $command }, as: stepped }
        gives: $stepped
        as: receipts
      # The standard names no member for either, and no unit.
      - let:
          ms: $stepper.input.ticks * $stepper.device.fidelity.timestep_ms
          amounts: $list([$ms / 1000, $ms, $ms * 1000, $ms * 1000000].$round($, 6))
          members: $leaves($receipts[1])
          # The SDK's `x-vendor.duration_ms` is time on the wall clock.
          times: >-
            $list($members[
              $type(value) = 'number' and $matches(path, 'duration|time|elapsed|seconds|_[mun]?s$')
              and $not($matches(path, 'timestep|ticks$|^\\W*x-vendor\\W+duration_ms'))
            ].$round(value, 6))
          words: $list($members[$type(value) = 'string'].$match(value, /([\d.]*\d) ?[munµ]?s\b/).$number(groups[0]))
        assert:
          it reports the ticks: $stepper.input.ticks in $list($members[$endsWith(path, 'ticks')].value)
          a figure or a note gives the ticks times the timestep: $any($amounts.($ in $append($times, $words)))

detail: "{{ $count($steppers) }} device(s) reported the ticks and the duration of a step"

catches:
  only the running count of ticks is given:
    subject: conveyor
    fails: it reports the ticks
    rules:
      - when: $request.method = 'mhs.command'
        response: { result.progress.ticks: null, result.output.observation.ticks: null }
  only the time on the wall clock is given:
    subject: conveyor
    fails: a figure or a note gives the ticks times the timestep
    rules:
      - when: $request.method = 'mhs.command'
        response: { result.x-vendor: { duration_ms: $request.params.input.ticks }, result.output.observation: {} }
  it steps by another timestep than it declares:
    subject: conveyor
    fails: a figure or a note gives the ticks times the timestep
    rules:
      - when: $request.method = 'mhs.devices.list'
        response: { "result.devices[0].fidelity.timestep_ms": 4 }
