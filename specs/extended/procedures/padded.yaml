# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: padded
name: a request for the list of devices that takes exactly this many bytes
takes: [bytes]

steps:
  - { prepare: mhs.devices.list, params: { x-padding: "" }, as: request }

gives: $set($request, 'params.x-padding', $repeat('.', $bytes - $length($json($request))))
