# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: stop_logged
name: the evidence logs an e-stop with its prescribed effect, and it claims only the declared safe state; gives the effect
takes: [of, stop]

steps:
  - { use: exported, as: bundle }
  - let:
      effects: $list($bundle.receipts[receipt_id = $stop.receipt_id].(effects ?? [])[kind = 'safety.estop'])
    assert:
      the evidence logs the stop with an effect of kind safety.estop: { some: $effects }
  - pick: $effects
    as: effect
    assert:
      the effect has a summary: $type($effect.summary ?? null) = 'string'
      it is irreversible, and of severity R0: $effect.reversible = false and $effect.severity = 'R0'
      # Other words may claim no more; that takes a reader.
      the safe state that it claims is the declared one:
        when: $exists($stop.output.safe_state.description)
        that: $stop.output.safe_state.description = $of.device.safety.safe_state.description
        else: warn

gives: $effect
