# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TDRV-105
name: a stop stops what each binding started, and the reset starts none of it again
about: driver
level: CL3
group: SAFE
sends: estop
last: true
spec_ref: [DRV-012, SAFE-028, SAFE-042, CORE-086]
required: false

steps:
  - { use: driver_bindings, as: found }
  - when: $count($bindings[position = 0 and $not($exists(device.safety.estop.terminal))]) > 0
    use: stoppable_devices
    with: { must_latch: false }
    as: resettable
  - let:
      terminal: $list($bindings[position = 0 and mode = 'simulated' and $exists(device.safety.estop.terminal)])
      stoppable: $append($resettable ?? [], $terminal)
      starters: $list($found.runnable[actuates and $not(stop or safe_state or reenable or deprecated)])
  - pick_all: $stoppable[device.safety.risk_class != 'R0' and device_id in $list($starters.device_id)]
    as: subjects
    needs: a device above R0 with a software e-stop, and a binding that actuates and may be run
  - for_each: $subjects
    each: subject
    label: "{{ $subject.device_id }}"
    steps:
      - finally:
          - { use: recovered, with: { of: $subject } }
      - let:
          own: $list($starters[device_id = $subject.device_id])
          # A terminal stop can be tried only once.
          rounds: "$exists($subject.device.safety.estop.terminal) ? [{ 'of': $own }] : $list($own.{ 'of': [$] })"
      - for_each: $rounds
        each: turn
        label: "{{ $join($list($turn.of.(capability_id & ' with ' & $json(input))), ', ') }}, then a stop"
        steps:
          - { use: stopped_after, with: { of: $subject, running: $turn.of }, as: stopped }
        gives: { changed: $stopped.changed, ran: $stopped.ran, ids: $list($turn.of.capability_id) }
        as: stops
        assert:
          the stop shows in the state; else add a getter for what it switches off, or a safe_state in --fixtures:
            when: $subject.safe_values = {} and $any($list($stops.ran))
            some: $stops.changed
            else: warn
      # A device at rest is in its safe state, whatever its stop does.
      - when: $none($list($stops.ran))
        untested: none of its commands ran, so there was nothing to stop
        remedy: give it a valid input in --fixtures that the device takes as it starts
      - when: $any($list($stops.ran)) and $not($all($list($stops.ran)))
        note: "did not run before its stop: {{ $join($list($stops[$not(ran)].ids), ', ') }}"
    gives: { changed: $distinct($list($stops.changed)), stops: $count($stops) }
    as: results

detail: >-
  {{ $sum($results.stops) }} stop(s) changed {{ $count($results.changed) }} field(s) of the state;
  {{ $count($subjects[safe_values != {}]) }} of {{ $count($subjects) }} device(s) had a safe_state in the fixtures to be held to

catches:
  the e-stop hook does nothing, on a device that it should disable:
    subject: bench
    fails: the driver's stop disables the device, as its re-enable declares; it shows in the state, or the next move is refused
    idle_stop: true
  nothing stops the belt:
    subject: conveyor
    fails: the stop shows in the state; else add a getter for what it switches off, or a safe_state in --fixtures
    idle_stop: true
    really: { safety.safe_state.achieved_by: [] }
  nothing stops the belt, whose safe state is known:
    subject: { reference: conveyor, fixtures: { safe_state: { belt: { speed_mm_s: 0 } } } }
    fails: the state is the fixtures' safe_state
    idle_stop: true
    really: { safety.safe_state.achieved_by: [] }
  the carriage travels on:
    subject: bench
    fails: nothing says that it still moves
    rules:
      - on: mhs.resource.read
        when: $request.params.resource_id = 'axis'
        response: { result.state.moving: true }
  the reset starts the belt again:
    subject: conveyor
    fails: the reset switches nothing on
    rules:
      - on: mhs.safety.reset
        when: $history[request.method = 'mhs.command'][-1].request.params.input.speed_mm_s > 0
        then_send:
          - method: mhs.command
            params: $merge([$history[request.method = 'mhs.command'][-1].request.params, { 'command_id':$ulid() }])
  the reset lets go of the joints:
    subject: arm
    fails: no field returns to its running value at the reset
    rules:
      - on: mhs.resource.read
        when: $request.params.resource_id = 'arm'
        response:
          result.state.brake: >-
            $lookup({ 'mhs.safety.estop': 'set', 'mhs.safety.reset': 'open' },
              $history[$startsWith(request.method, 'mhs.safety.') and request.method != 'mhs.safety.status'][-1].request.method ?? ''
            ) ?? 'open'
  the stop raises once the belt runs:
    subject: conveyor
    fails: the native stop does not fail
    rules:
      - on: mhs.safety.estop
        when: &belt_runs $history[request.method = 'mhs.command'][-1].request.params.input.speed_mm_s > 0
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, details: { reason: native_failed } }
  a safe-state action fails once the belt runs:
    subject: conveyor
    fails: the endpoint finds the safe state reached
    rules:
      - on: mhs.safety.estop
        when: *belt_runs
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, details: { reason: action_failed } }
  the stop waits for a move that holds its lock:
    subject: bench
    fails: the stop does not time out behind a running action
    rules:
      - on: mhs.safety.estop
        when: $history[request.method = 'mhs.command'][-1].response.result.status in ['accepted', 'running', 'unknown']
        response:
          result.status: failed
          result.error: { mhs_code: MHS.SAFETY.SAFE_STATE_UNREACHED, details: { reason: timeout } }
