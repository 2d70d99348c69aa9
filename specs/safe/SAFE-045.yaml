# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-045
name: hardware at R2 or R3 declares a way to stop that does not rest on the software e-stop
about: driver
level: CL3
group: base
sends: nothing
spec_ref: [SAFE-045]
required:
  a hardware or hybrid device is R2 or R3: $hazardous != []

let:
  hazardous: $list($devices[$not(mode in ['simulated', 'replay']) and safety.risk_class in ['R2', 'R3']])

needs:
  a hardware or hybrid device at R2 or R3: { some: $hazardous }

steps:
  - for_each: $hazardous
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - let: { estop: $device.safety.estop }
        assert:
          it has a physical e-stop, or actions that reach its safe state: >-
            $estop.kind = 'hardware'
            or ($estop.kind = 'both' and ($estop.physical_ref ?? '') != '')
            or $count($device.safety.safe_state.achieved_by) > 0

detail: "{{ $count($hazardous) }} device(s) declare a stop path"

catches:
  a software e-stop is all that there is:
    subject: { reference: lab, device: 0, manifest: { mode: hardware, fidelity: null, models: null } }
    fails: it has a physical e-stop, or actions that reach its safe state
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].safety.safe_state.achieved_by: []
          result.devices[0].safety.estop.physical_ref: a red button
