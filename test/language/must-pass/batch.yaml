id: TRY-011
name: batch
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { prepare: mhs.devices.list, as: request }
  - { frame: { json: [$request] }, as: reply }
assertions:
  it is answered: $reply.json[0].id = $request.id
