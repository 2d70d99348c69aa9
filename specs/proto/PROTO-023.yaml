# yaml-language-server: $schema=../schemas/spec.schema.json
id: PROTO-023
name: a read gives a revision and a state hash that recomputes
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-023]
required: true

steps:
  - { use: each_device, as: subjects }
  - for_each: $subjects
    each: subject
    label: "{{ $subject.device_id }}"
    steps:
      - { read: $subject, as: reading }
      - let:
          resource: $subject.resource
          served: $unset($reading.state, 'resource_id')
          # Endpoints differ on whether a state stands inside {<resource id>: …}, on the wire and in the hash.
          state: $hashed($served, $subject.device, $resource)
          inner: $hashed($lookup($served, $resource) ?? $served, $subject.device, $resource)
          fair: >-
            $value([
              $digest($hashed($reading.state, $subject.device, $resource)),
              $digest($state), $digest($inner), $digest({ $resource: $state })
            ])
          with_device: >-
            $count($subject.device.resources) = 1
            and $reading.state_hash = $digest({ 'device_id': $subject.device_id, 'state': { $resource: $state } })
        assert:
          the revision is an integer: $isInteger($reading.revision)
          the state hash recomputes from the state: $with_device or $reading.state_hash in $fair
          the hash covers the state alone, not the device id:
            that: $not($with_device)
            else: warn
    gives: $reading
    as: readings

detail: "a resource of each of {{ $count($readings) }} device(s) recomputes"
evidence: { response_digest: "$readings[0].state_hash" }

catches:
  the hash is of some other state:
    subject: conveyor
    fails: the state hash recomputes from the state
    rules:
      - on: mhs.resource.read
        response: { result.state.tick: 99 }
  the revision is a text:
    subject: conveyor
    fails: the revision is an integer
    rules:
      - on: mhs.resource.read
        response: { result.revision: "0" }
  the device id is hashed with the state:
    subject: conveyor
    fails: the hash covers the state alone, not the device id
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].resources": "$list($response.result.devices[0].resources[resource_id = 'workcell'])" }
      - on: mhs.resource.read
        response:
          result.state_hash: >-
            $digest({ 'device_id': $request.params.device_id, 'state': { 'workcell': $unset($response.result.state, 'mono_ms') } })
