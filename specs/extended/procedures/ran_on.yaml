# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: ran_on
name: an operation that answered_at_deadline gave completes after all, and reconciles an unknown answer
takes: [to, slow]

steps:
  - { use: ended, with: { of: $to, operation_id: $slow.operation_id }, as: final }
  - { use: device_was_able, with: { receipt: $final } }
  - { use: not_cut_off, with: { to: $to, receipt: $final } }
  - needs:
      a command that ends within five seconds:
        that: $not($final.status in ['accepted', 'running'])
        remedy: give {{ $to.capability_id }} a quicker valid input in --fixtures
      a command that does not fail for a reason of its own:
        that: $final.status != 'failed' or $covers(['MHS.OUTCOME.TIMEOUT', 'MHS.OUTCOME.UNKNOWN'], $final.error.mhs_code)
        remedy: see to the device, or give {{ $to.capability_id }} another input in --fixtures
  - assert:
      the command completes after all: $final.status = 'completed'
      the final receipt reconciles the unknown one:
        when: $slow.answer.status = 'unknown'
        that: >-
          ($final.`x-vendor`.reconciles.status ?? null) = 'unknown'
          and ($final.`x-vendor`.reconciles.receipt_id ?? null) = $slow.answer.receipt_id
          and ($final.`x-vendor`.reconciles.mhs_code ?? null) = $slow.answer.error.mhs_code
