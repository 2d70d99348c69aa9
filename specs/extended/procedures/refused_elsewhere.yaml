# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: refused_elsewhere
name: a binding's permit is refused in another session, and by each other binding that needs one; gives those bindings
takes: [permit_id, of]

steps:
  - let: { invalid: [MHS.SAFETY.PERMIT_INVALID] }
  - { open_session: $of, as: second }
  - use: refused
    with: { command: { to: $of, input: $of.input, permit_id: $permit_id, session_id: $second.session_id }, codes: $invalid }
  - { use: other_gated_bindings, with: { than: $of }, as: others }
  - for_each: $others
    may_be_empty: true
    each: other
    label: "{{ $other.capability_id }} on {{ $other.resource }} of {{ $other.device_id }}"
    steps:
      - { use: refused, with: { command: { to: $other, input: $other.input, permit_id: $permit_id }, codes: $invalid } }

gives: $others
