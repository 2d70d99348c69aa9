# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-011
name: an open interlock blocks actuation
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-011]
required:
  an interlock gates actuation: $interlocks != []

needs:
  an interlock that gates actuation: { some: $interlocks }

steps:
  - { use: interlock_blocks, with: { unreadable: false } }

detail: "refused while open: {{ $interlocks.(id & ' against ' & $join($append([target.capability_id], $list(others[runnable].capability_id)), ' and ')) }}"
mhs_code: MHS.SAFETY.INTERLOCK_OPEN

catches:
  the door is declared to gate commands, and does not:
    subject: conveyor
    fails: the receipt is a refusal
    really: { "safety.interlocks[0].required_for": null }
  the door gates only the first of its commands:
    subject: conveyor
    fails: the receipt is a refusal
    really: { "safety.interlocks[0].required_for": [cap.world.step.v1] }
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
  the device starts out latched:
    subject: conveyor
    fails: the device is not latched beforehand
    rules:
      - on: mhs.safety.status
        response: { result.estop.engaged: true }
  the gated binding takes no input that can be made up:
    subject: { reference: conveyor, manifest: { "safety.interlocks[0].required_for": [cap.world.step.v1] } }
    fails: there is a valid input to be refused
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.world.step.v1'].input_schema.not: {}
  over the wire, the status hides the open door:
    subject: { reference: conveyor, test_profile: true, transport: http }
    fails: the status shows the interlock as open
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks[0].state": closed }
