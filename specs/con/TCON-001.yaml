# yaml-language-server: $schema=../schemas/spec.schema.json
id: TCON-001
name: the claimed profile suits every device
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [CON-004, CON-005]
required: true

assertions:
  under MHS-Device, every device is hardware or hybrid:
    when: $run.profile = 'MHS-Device'
    none: $devices[$not(mode in ['hardware', 'hybrid'])].device_id
  under MHS-Sim, no device is hardware:
    when: $run.profile = 'MHS-Sim'
    none: $devices[mode = 'hardware'].device_id
  no manifest declares another profile:
    none: $devices[(conformance.profile ?? $run.profile) != $run.profile].device_id

detail: "{{ $run.profile }} suits the mode(s) {{ $distinct($devices.mode) }}"

catches:
  hardware is claimed as a simulator:
    subject: conveyor
    fails: under MHS-Sim, no device is hardware
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].mode": hardware }
  the manifest declares another profile:
    subject: conveyor
    fails: no manifest declares another profile
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].conformance.profile": MHS-Bridge }
  a simulator is claimed as a device:
    subject: { reference: lab, profile: MHS-Device, manifest: { mode: hardware, fidelity: null, models: null, conformance: null } }
    fails: under MHS-Device, every device is hardware or hybrid
    rules:
      - on: mhs.devices.list
        response: { "result.devices[1].mode": simulated }
