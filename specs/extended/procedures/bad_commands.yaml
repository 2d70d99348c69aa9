# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: bad_commands
name: gives commands that each have one fault, as a list of {what, command, codes}
takes: []

steps:
  - use: usable_probe
  - { read: $probe, as: current }
  - let:
      beyond?: $limitProbes($probe).probes[0]
      gated?: $bindings[device_id = $probe.device_id and gated and $not(stop or safe_state) and $exists(input)][0]
      candidates:
        - what: a stale revision
          command: { to: $probe, input: $probe.input, expected_revision: $current.revision + 1000 }
          codes: [MHS.CONFLICT.REVISION]
        - what: a resource that the class is not bound to
          command: { to: $probe, input: $probe.input, resource: mhs_conformance_absent }
          codes: [MHS.CAPABILITY.NOT_BOUND]
        - what: an input that breaks the schema
          command: { to: $probe, input?: $probe.spoiled }
          codes: [MHS.CAPABILITY.INPUT_INVALID, MHS.RESOURCE.FIELD_UNKNOWN]
        - what: an input beyond a limit
          command: { to: $probe, input?: $beyond.input }
          codes: [MHS.SAFETY.ENVELOPE_VIOLATION]
        - what: a missing permit
          command: { to?: $gated, input?: $gated.input }
          codes: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED]

gives: $list($candidates[$exists(command.input)])
