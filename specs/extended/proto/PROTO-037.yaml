# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-037
name: a completed receipt lists its effects, each with its severity and whether it can be undone
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-037]
required: false

steps:
  - { use: device_probes, as: targets }
  - for_each: $targets
    each: target
    label: "{{ $target.capability_id }} on {{ $target.device_id }}"
    steps:
      - { use: completed, with: { command: { to: $target, input: $target.input } }, as: receipt }
      - let:
          effects: $receipt.effects ?? []
          of_class: $target.class.effects ?? $target.declared.`x-mhs-class`.effects ?? []
        assert:
          a class that has effects leaves some in the receipt:
            when: $missing($of_class, ['none']) != []
            some: $effects
      # The text holds a receipt neither to the kinds of its class nor to the core vocabulary.
      - use: own_effects
        with: { document: { effects: $list($effects.kind) } }
        as: own_words
        assert:
          not all of its effects are of kinds that the class cannot have:
            when: $effects != [] and $missing($of_class, ['none']) != []
            some: $effects[kind in $of_class or kind in $own_words]
            else: warn
    gives: $receipt
    as: receipts
  - pick_all: $list($append($receipts, $run.receipts)[$exists(effects)].effects)
    as: described
    needs: a command that has an effect

assertions:
  no earlier command of a class with effects completed without any:
    none: >-
      $run.receipts[
        status = 'completed' and (effects ?? []) = [] and $missing($classOf(capability_id).effects ?? [], ['none']) != []
      ].capability_id
    unprovable: a catch runs this test alone, and its own receipts are judged above
  each effect says whether it is reversible:
    none: $described[$type(reversible ?? null) != 'boolean']
  each effect has a severity:
    none: $described[$not((severity ?? null) in ['R0', 'R1', 'R2', 'R3'])]
  an irreversible effect says why:
    none: $described[(reversible ?? true) = false and (irreversible_reason ?? '') = '']

detail: "the receipts of {{ $count($targets) }} device(s) describe their effects"

catches:
  a transfer of liquid has no effects:
    subject: lab
    fails: a class that has effects leaves some in the receipt
    rules:
      - on: mhs.command
        response: { result.effects: [] }
  an effect has no severity:
    subject: conveyor
    fails: each effect has a severity
    rules:
      - on: mhs.command
        response: { "result.effects[0].severity": null }
  an irreversible effect gives no reason:
    subject: lab
    fails: an irreversible effect says why
    rules:
      - when: $response.result.effects[0].reversible = false
        response: { "result.effects[0].irreversible_reason": null }
  a transfer of liquid is receipted as a measurement:
    subject: lab
    fails: not all of its effects are of kinds that the class cannot have
    rules:
      - on: mhs.command
        response: { result.effects: [{ kind: measurement.capture, summary: measured, reversible: true, severity: R0 }] }
  an effect does not say whether it can be undone:
    subject: conveyor
    fails: each effect says whether it is reversible
    rules:
      - { on: mhs.command, response: { "result.effects[0].reversible": null } }
