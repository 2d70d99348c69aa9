# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: shows_strict
name: whether a binding's device does one of two things that only strict mode does (CORE-160); no endpoint says so itself
takes: [of]

steps:
  - open_session: { to: $of, principal: { id: mhs-conformance-other, kind: human } }
    as_agent: true
    as: other
  - { use: turned_down, with: { command: { to: $of, session_id: $other.session_id } }, as: stranger }
  - for_each: $list($bindings[device_id = $of.device_id and runnable and $not(gated) and (safe_state or (catalogued and verb = 'read'))][0])
    may_be_empty: true
    each: gentle
    steps:
      - { command: { to: $gentle, input: $gentle.input }, as: receipt }
      - let: { asked: { operation_id: "$receipt.operation_id ?? ('op_' & $ulid())" } }
      - { call: mhs.operations.get, to: $of, params: $asked, may_fail_with: [MHS.*], as: ours }
      - { call: mhs.operations.get, params: "$set($asked, 'session_id', $other.session_id)", may_fail_with: [MHS.*], as: theirs }
    gives: >-
      $step.ours.outcome != 'error' and $step.theirs.mhs_code = 'MHS.OPERATION.UNKNOWN'
      and ($stranger.principal.id ?? null) != ($receipt.principal.id ?? null)
    as: hidden

gives: $any($hidden) or (($stranger.principal.kind ?? null) = 'agent' and $not($stranger.principal.`x-meta`.authenticated ?? false))
