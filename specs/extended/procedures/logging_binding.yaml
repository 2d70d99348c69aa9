# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: logging_binding
name: gives a binding whose receipts enter the endpoint's log; a replay device serves the log of its recording instead
takes: []

steps:
  - pick: $bindings[mode != 'replay']
    as: live
    needs: a device that is no replay

gives: $live
