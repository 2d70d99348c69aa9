# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: ran_on
name: an operation whose deadline has passed completes after all
takes: [to, operation_id]

steps:
  - { use: ended, with: { of: $to, operation_id: $operation_id }, as: final }
  - { use: device_was_able, with: { receipt: $final } }
  - { use: not_cut_off, with: { to: $to, receipt: $final } }
  - needs:
      a command that ends within five seconds:
        that: $final.status != 'running'
        remedy: give {{ $to.capability_id }} a quicker valid input in --fixtures
  - assert:
      the command completes after all: $final.status = 'completed'
