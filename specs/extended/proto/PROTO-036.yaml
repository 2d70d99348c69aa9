# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-036
name: a receipt's input_digest covers the capability, the resource and the input, and nothing else
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-036, CORE-090]
required: false

steps:
  - use: usable_probe
  - for_each: [$probe.input, $probe.alternate ?? $probe.input]
    each: input
    steps:
      - use: completed
        with: { command: { to: $probe, input: $input } }
        as: receipt
        assert:
          the digest recomputes: $receipt.input_digest = $inputDigest($probe, $input)

detail: "two digests of {{ $probe.capability_id }} recomputed"

catches:
  the digest covers the input alone:
    subject: conveyor
    fails: the digest recomputes
    rules:
      - on: mhs.command
        response: { result.input_digest: $digest($request.params.input) }
  the digest covers the command_id, the session and the deadline as well:
    subject: conveyor
    fails: the digest recomputes
    rules:
      - on: mhs.command
        response: { result.input_digest: $digest($request.params) }
  another input is run and digested than was sent:
    subject: conveyor
    fails: the digest recomputes
    rules:
      - on: mhs.command
        request: { params.input.ticks: 777 }
