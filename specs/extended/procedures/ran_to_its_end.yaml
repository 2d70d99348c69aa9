# yaml-language-server: $schema=../../../schemas/procedure.schema.json
procedure: ran_to_its_end
name: an operation that nobody cancels completes
takes: [of, operation_id]

steps:
  - { use: ended, with: { of: $of, operation_id: $operation_id }, as: final }
  - { use: device_was_able, with: { receipt: $final } }
  - needs:
      a command that ends within five seconds:
        that: $final.status != 'running'
        remedy: give {{ $of.capability_id }} a quicker valid input in --fixtures
  - assert:
      the command completes after all: $final.status = 'completed'
