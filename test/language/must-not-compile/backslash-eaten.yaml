id: TRY-026
name: backslash eaten
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - { read: $primary, as: r }
assertions:
  it holds: "$count($match($r.device_id, /\bx/)) = 0"
