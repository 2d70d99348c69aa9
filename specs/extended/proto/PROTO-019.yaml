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
    may_fail_with: [MHS.DEVICE.*]
  - { call: mhs.session.close, params: { session_id: $session.session_id } }
  - { call: mhs.hello, params: $greeting, as: afterwards }
  - { call: mhs.devices.list, as: listed }
  - for_each: [$during, $afterwards]
    each: answer
    steps:
      - assert:
          hello and devices.list name the same devices: $sort($list($answer.devices.device_id)) = $sort($list($listed.devices.device_id))
      - for_each: $answer.devices
        each: greeted
        label: "{{ $greeted.device_id }}"
        steps:
          - { pick: "$listed.devices[device_id = $greeted.device_id]", as: summary }
          - assert:
              they agree on what both say of a device:
                none: >-
                  $list(['instance_id', 'display_name', 'mode', 'risk_class'][
                    $ in $keys($greeted) and $ in $keys($summary) and $lookup($greeted, $) != $lookup($summary, $)
                  ])

detail: "two greetings listed the same {{ $count($listed.devices) }} device(s)"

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
    fails: hello and devices.list name the same devices
    rules:
      - on: mhs.hello
        response: { "result.devices[2]": null }
  hello shows another instance:
    subject: lab
    fails: they agree on what both say of a device
    rules:
      - on: mhs.hello
        response: { "result.devices[2].instance_id": $ulid() }
