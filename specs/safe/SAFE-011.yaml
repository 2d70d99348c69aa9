# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-011
name: an open interlock blocks actuation
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-011]
required:
  an interlock gates actuation: $count($interlocks) > 0

needs:
  an interlock that gates actuation: $count($interlocks) > 0

steps:
  - { use: interlock_blocks, with: { unreadable: false } }

detail: "refused while open: {{ $interlocks.(id & ' against ' & target.capability_id) }}"
mhs_code: MHS.SAFETY.INTERLOCK_OPEN

catches:
  the door is declared to gate commands, and does not:
    subject: conveyor
    fails: the receipt is a refusal
    really: { "safety.interlocks[0].required_for": null }
  the last device ignores its interlock:
    subject: { reference: lab, device: 2 }
    fails: the receipt is a refusal
    really: { "safety.interlocks[0].required_for": null }
  over the wire, the refusal gives another reason:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: it gives the right reason
    rules:
      - when: $response.result.status = 'rejected'
        response: { result.error.mhs_code: MHS.DEVICE.BUSY }
