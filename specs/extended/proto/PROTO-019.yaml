# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-019
name: hello needs no session, works at any time, and lists the devices that devices.list does
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-019]
required: false

let:
  greeting: { client: { name: mhs-run, version: "0" }, protocol_versions: ["1.0"], features: [] }

steps:
  - { open_session: $primary, as: session }
  - { call: mhs.hello, params: $greeting, as: during }
  - read: { to: $primary, session_id: $session.session_id }
  - { call: mhs.session.close, params: { session_id: $session.session_id } }
  - { call: mhs.hello, params: $greeting, as: afterwards }
  - { call: mhs.devices.list, as: listed }
  - for_each: [$hello, $during, $afterwards]
    each: answer
    steps:
      - assert:
          hello and devices.list agree on each device's id, instance, mode and risk class: >-
            $sort($list($answer.devices.$json([device_id, instance_id, mode, risk_class])))
            = $sort($list($listed.devices.$json([device_id, instance_id, mode, risk_class])))

detail: "three greetings listed the same {{ $count($listed.devices) }} device(s)"

catches:
  a second hello is refused:
    subject: conveyor
    fails: mhs.hello is answered without an error
    rules:
      - on: mhs.hello
        when: $count($history) > 0
        request: { method: mhs.absent }
  hello leaves a device out:
    subject: lab
    fails: hello and devices.list agree on each device's id, instance, mode and risk class
    rules:
      - on: mhs.hello
        response: { "result.devices[2]": null }
