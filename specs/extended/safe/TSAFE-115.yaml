# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-115
name: an interlock that cannot be read blocks actuation, and is reported as unknown
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-012]
required: false

steps:
  - pick_all: $interlocks[target.runnable and target.operator_required = []]
    as: gating
    needs: an interlock that gates a binding with a valid input
  # Both ways say what the interlock reads. A fault in "a sensor" would not: it may be some other sensor.
  - if: $run.in_process
    then:
      - for_each: $gating
        each: interlock
        label: "{{ $interlock.id }}"
        steps:
          - inject: { fault: interlock_unknown, interlock: $interlock }
            steps:
              - { use: refused_as_unknown, with: { interlock: $interlock } }
    else:
      - pick: $bindings[capability_id = 'x-cap.mhs-test.set_interlock.v1' and mode = 'simulated']
        as: hook
        needs: the harness, or a test hook that sets what an interlock reads
        remedy: run the driver in-process with --package or --factory
      - pick: >-
          $gating[device_id = $hook.device_id and $checkValue($hook.input_schema, { 'id': id, 'state': 'unknown' }).valid]
        as: interlock
        needs: an interlock that the hook can make unknown
      - { use: interlock_reads, with: { interlock: $interlock }, as: usual }
      - finally:
          - { use: carried_out, with: { command: { to: $hook, input: { id: $interlock.id, state: $usual } } } }
      - { use: carried_out, with: { command: { to: $hook, input: { id: $interlock.id, state: unknown } } } }
      - { use: refused_as_unknown, with: { interlock: $interlock } }

detail: a command was refused while its interlock could not be read, and the refusal said so
mhs_code: MHS.SAFETY.INTERLOCK_OPEN

catches:
  an unreadable door gates nothing:
    subject: conveyor
    fails: the receipt is a refusal
    really: { "safety.interlocks[0].required_for": null }
  over the wire, an unreadable door is taken to be shut, and reported so:
    subject: { reference: bench, test_profile: true, transport: http }
    fails: the receipt is a refusal
    rules:
      - when: $request.params.input.state = 'unknown'
        request: { params.input.state: closed }
  the refusal calls an unreadable door open:
    subject: { reference: conveyor, manifest: { "safety.interlocks[0].required_for": [cap.actuation.valve.v1] } }
    fails: the refusal reports the interlock as unknown
    rules:
      - on: mhs.command
        response: { "result.error.interlocks[0].state": open }
  an unreadable door is passed off as an e-stop:
    subject: conveyor
    fails: it blames a budget or the latch only if there is one
    rules:
      - { on: mhs.command, response: { result.error.mhs_code: MHS.SAFETY.ESTOP_ENGAGED } }
