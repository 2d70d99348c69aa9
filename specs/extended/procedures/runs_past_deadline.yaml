# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: runs_past_deadline
name: a command that outlasts its deadline is answered as its binding demands, runs on, and completes
takes: [to, input]

steps:
  - { use: answered_at_deadline, with: { to: $to, input: $input }, as: slow }
  - { use: ran_on, with: { to: $to, slow: $slow } }
