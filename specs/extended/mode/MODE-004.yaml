# yaml-language-server: $schema=../../schemas/spec.schema.json
id: MODE-004
name: hello, the manifest, its profile, the safety status, sessions and receipts all state the mode
about: runtime
level: CL2
group: OP
sends: inert
spec_ref: [MODE-004, MODE-002, CORE-110]
required: false

steps:
  - { call: mhs.devices.list, as: listed }
  - for_each: $devices
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - { call: mhs.devices.get, to: $device, params: { include_state: false }, as: fetched }
      - { call: mhs.safety.status, to: $device, as: status }
      - { open_session: $device, as: session }
      - { call: mhs.session.close, params: { session_id: $session.session_id } }
      - { use: turned_down, with: { command: { to: $device } }, as: refusal }
      - let:
          mode: $device.mode
          receipts: $list($run.receipts[device_id = $device.device_id])
        assert:
          hello states it: $hello.devices[device_id = $device.device_id].mode = $mode
          its summary in devices.list states it: $listed.devices[device_id = $device.device_id].mode = $mode
          devices.get states it: $fetched.mode = $mode
          its reference file states it:
            when: $exists($fetched.reference)
            that: $fetched.reference.device.mode = $mode
          the safety status states it: $status.mode = $mode
          a session states it: $session.mode = $mode
          a receipt states it: $refusal.mode = $mode
          so does every earlier receipt:
            none: $receipts[(mode ?? null) != $mode].receipt_id
          # The schema of a manifest does not demand one.
          it has a profile: { that: $exists($fetched.profile), else: warn }
          the operating notes of its profile name it:
            # A note may say simulation or simulator.
            when: $exists($fetched.profile)
            that: $any($fetched.profile.operating_notes.$contains($lowercase($), $replace($mode, 'simulated', 'simulat')))

detail: "{{ $count($devices) }} device(s) state their mode everywhere"

catches:
  hello passes a simulator off as hardware:
    subject: lab
    fails: hello states it
    rules:
      - on: mhs.hello
        response: { "result.devices[2].mode": hardware }
  the safety status leaves the mode out:
    subject: conveyor
    fails: the safety status states it
    rules:
      - on: mhs.safety.status
        response: { result.mode: null }
  a receipt passes a simulator off as hardware:
    subject: conveyor
    fails: a receipt states it
    rules:
      - on: mhs.command
        response: { result.mode: hardware }
  the notes do not name the mode:
    subject: conveyor
    fails: the operating notes of its profile name it
    rules:
      - on: mhs.devices.get
        response: { result.profile.operating_notes: [Keep the door shut.] }
  devices.get passes a simulator off as hardware:
    subject: conveyor
    fails: devices.get states it
    rules:
      - on: mhs.devices.get
        response: { result.mode: hardware }
  a session leaves the mode out:
    subject: conveyor
    fails: a session states it
    rules:
      - on: mhs.session.open
        response: { result.mode: null }
  the reference file passes a simulator off as hardware:
    subject: conveyor
    fails: its reference file states it
    rules:
      - on: mhs.devices.get
        response: { result.reference.device.mode: hardware }
  a summary leaves the mode out:
    subject: conveyor
    fails: its summary in devices.list states it
    rules:
      - on: mhs.devices.list
        when: $request.params = {}
        response: { "result.devices[0].mode": null }
  there is no profile:
    subject: conveyor
    fails: it has a profile
    rules:
      - { on: mhs.devices.get, response: { result.profile: null } }
