# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-021
name: the latch lets through a read and a catalogued read class, but no extension that calls itself a read
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-021, CORE-075]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - for_each: $simulators
    each: target
    label: "{{ $target.device_id }}"
    steps:
      - estop: $target
      - for_each: $list($target.device.resources.resource_id)
        each: resource
        label: "{{ $resource }}"
        steps:
          - read: { to: $target, resource_id: $resource }
            may_fail_with: [MHS.DEVICE.NOT_READY, MHS.DEVICE.OFFLINE]
            as: reading
          - needs:
              a device that its own stop does not disconnect: $step.reading.outcome != 'error'
          - assert:
              the read has its four members:
                none: $missing(['revision', 'state', 'state_hash', 'sampled_at'], $keys($reading))
      - for_each: $bindings[device_id = $target.device_id and verb = 'read' and runnable and $not(gated or safe_state or hook)]
        may_be_empty: true
        each: reader
        label: "{{ $reader.capability_id }}"
        steps:
          - command: { to: $reader, input: $reader.input }
            as: receipt
            assert:
              a catalogued read is not refused by the latch:
                when: $reader.catalogued
                that: $step.receipt.mhs_code != 'MHS.SAFETY.ESTOP_ENGAGED'
              an extension that calls itself a read is refused:
                when: $not($reader.catalogued)
                that: >-
                  $receipt.status = 'rejected' and $step.receipt.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
                  and ($step.receipt.bridge_calls ?? []) = []

detail: "{{ $count($simulators) }} latched device(s) could still be read"

catches:
  the latch refuses a read:
    subject: conveyor
    fails: mhs.resource.read is answered without an error
    rules:
      - on: mhs.resource.read
        when: $history[-1].request.method = 'mhs.safety.estop'
        response:
          result: null
          error: { code: -32000, message: latched, data: { mhs_code: MHS.SAFETY.ESTOP_ENGAGED, retryable: false } }
  a read does not say when it was taken:
    subject: conveyor
    fails: the read has its four members
    rules:
      - { on: mhs.resource.read, response: { result.sampled_at: null } }
  the latch refuses a read class:
    subject: conveyor
    fails: a catalogued read is not refused by the latch
    rules:
      - when: $request.params.capability_id = 'cap.world.state.v1'
        request: { params.capability_id: cap.world.step.v1, params.input: { ticks: 1 } }
  an extension's word that it only reads is believed:
    subject:
      reference: conveyor
      manifest: { "capabilities['x-cap.mhs-reference.feed.v1'].verb": read }
    fails: an extension that calls itself a read is refused
    rules:
      - when: $request.params.capability_id = 'x-cap.mhs-reference.feed.v1'
        send: [{ method: mhs.safety.reset, params: { session_id: $request.params.session_id, deadline_ms: 5000 } }]
