# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-013
name: a model reports how fast its time runs
about: driver
level: CL0
group: base
sends: nothing
spec_ref: [FID-013]
required: false

steps:
  - pick_all: $devices[mode in ['simulated', 'hybrid']]
    as: modelled
    needs: a simulated or hybrid device

assertions:
  each gives a real-time factor of zero or more:
    none: $modelled[$type(fidelity.realtime_factor ?? null) != 'number' or fidelity.realtime_factor < 0].device_id

detail: "{{ $count($modelled) }} device(s) give their real-time factor"

catches:
  the factor is left out:
    subject: lab
    fails: each gives a real-time factor of zero or more
    rules:
      - on: mhs.devices.list
        response: { "result.devices[1].fidelity.realtime_factor": null }
  minus one stands for unpaced:
    subject: conveyor
    fails: each gives a real-time factor of zero or more
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].fidelity.realtime_factor": -1 }
