# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-012
name: a read class changes neither the revision nor the state
about: driver
level: CL2
group: OP
sends: inert
spec_ref: [CAP-012, CORE-021]
required: false

needs:
  an endpoint that nothing else is commanding:
    that: $run.disturbance = null
    remedy: "{{ $run.disturbance.reason }}: {{ $run.disturbance.remedy }}"

steps:
  # An extension's word that it only reads is not trusted (CORE-021): TCAP-101 calls those, on simulations.
  - pick_all: $bindings[catalogued and verb = 'read' and runnable and $not(gated)]
    as: reads
    needs: a binding of a catalogued read class
  - for_each: $reads
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - { use: device_state, with: { of: $binding }, as: before }
      - { command: { to: $binding, input: $binding.input }, as: answer }
      - when: $answer.status in ['accepted', 'running']
        use: ended
        with: { of: $binding, operation_id: $answer.operation_id }
        as: final
      - let: { receipt: $final ?? $answer }
      # The rule is about calls that succeed, and a made-up input may name what the device lacks.
      - when: $receipt.status != 'completed'
        untested: "it ended as {{ $receipt.status }} {{ $receipt.error.mhs_code ?? '' }}"
        remedy: give it a valid input in --fixtures
      - use: device_state
        with: { of: $binding }
        as: after
        assert:
          the revision stays: $after.revision = $before.revision
          the receipt claims no new revision: $value($receipt.state_revision_after ?? $before.revision) = $before.revision
          # Anything else may drift between two reads by itself.
          no resource changes:
            when: $binding.stands_still and $receipt.status = 'completed'
            that: $after.device_hash = $before.device_hash

detail: "{{ $count($reads) }} read binding(s) had no side effect"

catches:
  looking at the world steps it:
    subject: conveyor
    fails: the revision stays
    rules:
      - &step_first
        on: mhs.command
        send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: cap.world.step.v1
              input: { ticks: 1 }
              command_id: $ulid()
              deadline_ms: 5000
  the receipt of a read counts it as a change:
    subject: conveyor
    fails: the receipt claims no new revision
    rules:
      - on: mhs.command
        response: { result.state_revision_after: $response.result.state_revision_before + 1 }
  it steps the world, and keeps the revision:
    subject: conveyor
    fails: no resource changes
    rules:
      - *step_first
      - on: mhs.resource.read
        response: { result.revision: 0 }
