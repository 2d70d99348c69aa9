# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: plain_bindings
name: the bindings that actuate, have a valid input, need no permit, and are no stop and no hook; skips without one
takes: []

steps:
  - pick_all: $bindings[actuates and runnable and operator_required = [] and $not(gated or stop or safe_state or hook)]
    as: plain
    needs: a write or invoke binding with a valid input that needs no permit

gives: $plain
