# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: device_state
name: reads every resource of a binding's device
takes: [of]

steps:
  - for_each: $of.device.resources.resource_id
    each: resource
    steps:
      - { read: { to: $of, resource_id: $resource }, as: reading }
    gives:
      resource: $resource
      revision: $reading.revision
      state_hash: $reading.state_hash
      steady_hash: $step.reading.steady_hash
      hashed: $hashed($reading.state, $of.device, $resource)
    as: readings

gives:
  revision: $readings[-1].revision
  steady_hashes: $list($readings.steady_hash)
  moves: $of.device_id in $list($run.moving.device_id)
  resource_hashes: $list($readings.state_hash)
  resource_hash: $readings[resource = $of.resource][0].state_hash
  device_hash: >-
    $digest($merge($list($readings.{ resource: hashed })))
