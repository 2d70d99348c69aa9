# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: refused_as_unknown
name: an interlock that cannot be read refuses the binding that it gates, and the refusal says that it is unknown
takes: [interlock]

steps:
  # A permit is checked before the interlocks (CORE-060).
  - { use: permitted, with: { command: { to: $interlock.target, input: $interlock.target.input } }, as: attempt }
  - use: refused_by_interlock
    with: { command: $attempt }
    as: receipt
    assert:
      the refusal reports the interlock as unknown:
        some: $value($receipt.error.interlocks ?? $receipt.error.data.interlocks)[id = $interlock.id and state = 'unknown']
