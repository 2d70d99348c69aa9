# yaml-language-server: $schema=../schemas/spec.schema.json
id: OP-005
name: a command that expects another revision is refused
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [OP-005]
required:
  there is a probe: $exists($probe)

steps:
  - use: usable_probe
  - { read: $probe, as: current }
  - use: refused
    with:
      command: { to: $probe, input: $probe.input, expected_revision: $current.revision + 7 }
      codes: [MHS.CONFLICT.REVISION]
    as: receipt

assertions:
  the refusal gives the current revision:
    that: $isInteger($receipt.error.current_revision ?? null)
    else: warn

detail: the stale revision was refused, and nothing changed
mhs_code: MHS.CONFLICT.REVISION

catches:
  expected_revision is ignored:
    subject: conveyor
    fails: the receipt is a refusal
    rules:
      - when: $exists($request.params.expected_revision)
        request: { params.expected_revision: null }
  the refusal comes as a JSON-RPC error:
    subject: conveyor
    fails: mhs.command is answered without an error
    rules:
      - when: $response.result.status = 'rejected'
        response: { error: { code: -32009, message: stale, data: $response.result.error }, result: null }
  the refusal keeps the current revision to itself:
    subject: conveyor
    fails: the refusal gives the current revision
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.current_revision: null }
  the refused command runs, and the revision does not show it:
    subject: conveyor
    fails: the state stays
    rules:
      - when: $response.result.status = 'rejected'
        then_send:
          - { method: mhs.command, params: "$unset($request.params, 'expected_revision')" }
      - on: mhs.resource.read
        response: { result.revision: 0 }
