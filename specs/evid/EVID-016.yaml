# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-016
name: a receipt that is tampered with breaks the chain
level: CL4
group: OP
sends: nothing
spec_ref: [EVID-016]
required: true
after: [PROTO-014]

steps:
  - { use: exported, as: bundle }
  - let:
      forged: >-
        $set($set($bundle, 'receipts[0].output', { 'tampered': true }), 'receipts[0].status', 'completed')
      checked: $verifyBundle($forged)

assertions:
  the forged copy does not verify: $value('MHS.EVIDENCE.CHAIN_BROKEN') in $list($checked.errors.mhs_code)

detail: "the forged copy was refused at seq {{ $checked.errors[0].seq }}"

catches:
  nothing is ever logged:
    subject: conveyor
    fails: the bundle holds a receipt
    rules:
      - when: $request.method = 'mhs.evidence.export'
        response: { result.receipts: [] }
