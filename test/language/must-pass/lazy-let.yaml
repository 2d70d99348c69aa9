id: TRY-001
name: lazy let
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

let:
  never_read: $hello.missing.deeper
  version: $hello.mhs_version
assertions:
  it holds: $version = '1.0' or $never_read
detail: "version {{ $version }}"
