# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: effect_absent
name: a binding's resource is as `state_when_stopped` gave it `before`, if stops alone leave it alike; gives whether they do
takes: [of, before]

steps:
  - { use: state_when_stopped, with: { of: $of }, as: after }
  - { use: state_when_stopped, with: { of: $of }, as: again }
  - assert:
      its effect is absent: { when: $after = $again, that: $after = $before }

gives: $after = $again
