# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: reenabled
name: sends the declared re-enable of a binding's device, if it has one
takes: [of]

steps:
  - for_each: $bindings[device_id = $of.device_id and reenable]
    may_be_empty: true
    each: reenable
    label: the re-enable
    steps:
      - { use: permitted, with: { command: { to: $reenable, input: {} } }, as: allowed }
      - { use: carried_out, with: { command: $allowed } }
