# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: each_device
name: gives a binding of each device; the primary comes first
takes: []

steps:
  - let: { others: "$list($bindings[position = 0 and device_id != $primary.device_id])" }

gives: $append([$primary], $others)
