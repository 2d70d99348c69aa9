# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: keeping_state
name: gives the endpoint an empty state folder, if it takes one; skips the test unless it keeps its state
takes: []

steps:
  - { restart: anew, as: greeting }
  - needs:
      an endpoint that keeps its state (CORE-170):
        that: ($greeting.limits.receipt_store ?? null) = 'state_dir'
        remedy: give it a state folder, as docs/subjects.md says under Restarts
