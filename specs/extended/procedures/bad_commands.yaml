# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: bad_commands
name: >-
  gives faulty commands, as a list of {what, command, codes}; each also expects a wrong revision, which is checked last
  (CORE-060), so that an endpoint that overlooks the fault still moves nothing
takes: []

steps:
  - use: usable_probe
  - { use: stale, with: { command: { to: $probe, input: $probe.input } }, as: outdated }
  - { use: gated_and_granted, with: { of: $probe }, as: guarded }
  - let:
      # A choice that the schema forbids as well may be refused by either.
      beyond?: $limitProbes($probe).probes[kind != 'allowed' or inside_schema][0]
      gated?: $guarded[operator_required = []][0]
      faults:
        - what: a stale revision
          change: { input: $probe.input }
          # A budget is checked first, and may be spent.
          codes: "$append(['MHS.CONFLICT.REVISION'], $probe.cumulative = [] ? [] : ['MHS.SAFETY.CUMULATIVE_LIMIT'])"
        - what: a resource that the class is not bound to
          change: { input: $probe.input, resource: mhs_conformance_absent }
          codes: [MHS.CAPABILITY.NOT_BOUND]
        - what: an input that breaks the schema
          change: { input?: $probe.spoiled }
          codes: [MHS.CAPABILITY.INPUT_INVALID, MHS.RESOURCE.FIELD_UNKNOWN]
        - what: an input beyond a limit
          change: { input?: $beyond.input }
          codes: [MHS.SAFETY.ENVELOPE_VIOLATION]
        - what: a missing permit
          change: { to?: $gated, input?: $gated.input }
          codes: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED]

gives: "$list($faults[$exists(change.input)].{ 'what': what, 'command': $merge([$outdated, change]), 'codes': codes })"
