# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: state_fields
name: reads a binding's device; gives the `fields` of its state, and the resources that are `unread`, as after a stop that closed it
takes: [of]

steps:
  - for_each: $of.device.resources.resource_id
    each: resource
    steps:
      - { read: { to: $of, resource_id: $resource }, may_fail_with: [MHS.DEVICE.*, MHS.ADAPTER.*], as: reading }
    gives: { resource: $resource, state: "$reading.state ?? null" }
    as: readings

gives:
  fields: "$stateFields($of.device, $merge($list($readings[state != null].{ resource: state })), $run.moving)"
  unread: $list($readings[state = null].resource)
