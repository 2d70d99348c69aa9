# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-040
name: errors carry a registered mhs_code, in JSON-RPC errors and in receipts alike
about: runtime
level: CL2
group: OP
sends: inert
spec_ref: [PROTO-040, ERR-001, ERR-003, ERR-005, ERR-007]
required: false

steps:
  - { use: provoked_errors, as: errors }
  - for_each: $errors
    each: case
    label: "{{ $case.what }}"
    steps:
      - assert:
          the error has a registered mhs_code: $isRegisteredCode($case.error.data.mhs_code ?? null)
      - assert:
          its integer is the one that goes with that code: $case.error.code = $rpcCodeOf($case.error.data.mhs_code)
  - command: { to: $primary, capability_id: cap.x.mhs-conformance.absent.v1 }
    as: receipt
    assert:
      a receipt's error has a registered mhs_code: $isRegisteredCode($receipt.error.mhs_code ?? null)
      so has that of every earlier receipt:
        none: $run.receipts[(error ?? null) != null].error[$not($isRegisteredCode(mhs_code ?? null))]

detail: "{{ $count($errors) }} JSON-RPC errors and the run's receipts use registered codes"

catches:
  a code of the endpoint's own:
    subject: conveyor
    fails: the error has a registered mhs_code
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SESSION.UNKNOWN'
        response: { error.data.mhs_code: MHS.SESSION.GONE }
  one integer serves for every error:
    subject: conveyor
    fails: its integer is the one that goes with that code
    rules:
      - when: $exists($response.error)
        response: { error.code: -32000 }
  receipts have a vocabulary of their own:
    subject: conveyor
    fails: a receipt's error has a registered mhs_code
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.mhs_code: NO_SUCH_COMMAND }
  an invalid request gets a bare JSON-RPC error:
    subject: conveyor
    fails: the error has a registered mhs_code
    rules:
      - { when: $response.error.code = -32600, response: { error.data: null } }
