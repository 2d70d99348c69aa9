# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-031
name: a hybrid device refuses to drive a resource over which the hardware has authority
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [FID-031]
required: false

steps:
  - pick_all: $bindings[hardware_led and actuates and $not(stop or safe_state or hook) and $exists(input)]
    as: followers
    needs: a hybrid device with a binding on a resource whose authority is the hardware
  - for_each: $followers
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      # No permit goes with it: authority is checked first (CORE-060).
      - use: refused
        with:
          command: { to: $binding, input: $binding.input }
          codes: [MHS.SAFETY.ENVELOPE_VIOLATION, MHS.MODE.READ_ONLY]

detail: "{{ $count($followers) }} valid command(s) were refused before any effect"

catches:
  the model drives the hardware:
    subject:
      reference: conveyor
      allow_actuation: true
      manifest: { mode: hybrid, fidelity.authority: { workcell: model, belt: hardware, diverter: model } }
    fails: the receipt is a refusal
    really: { fidelity.authority.belt: model }
