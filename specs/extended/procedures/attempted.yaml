# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: attempted
name: sends a command, with a permit if need be, and waits for its end; gives the `receipt`, whether it `completed`, and how it ended
takes: [to, input]

steps:
  - { use: permitted, with: { command: { to: $to, input: $input } }, as: allowed }
  - { command: $allowed, as: answer }
  - if: $answer.status in ['accepted', 'running']
    then:
      - finally:
          - { call: mhs.operations.cancel, to: $to, params: { operation_id: $answer.operation_id }, may_fail_with: [MHS.*] }
  - when: $answer.status in ['accepted', 'running']
    poll: { call: mhs.operations.get, to: $to, params: { operation_id: $answer.operation_id } }
    until: $not($latest.status in ['accepted', 'running'])
    within_ms: 30000
    as: latest
  - let:
      receipt: $latest ?? $answer
      code: $receipt.error.mhs_code ?? ''

gives:
  receipt: $receipt
  completed: $receipt.status = 'completed'
  code: $code
  ending: "$trim($receipt.status & ' ' & $code & ' ' & ($receipt.error.message ?? ''))"
  # An exception that no state of a device explains.
  slip: >-
    $code = 'MHS.ADAPTER.SHIM_FAILED'
    and $matches($json($receipt.error), '(Attribute|Name|Type|UnboundLocal|ZeroDivision|Import|ModuleNotFound|Reference)Error')
