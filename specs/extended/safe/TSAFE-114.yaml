# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-114
name: a reset is refused while a door that has tripped the latch is still open
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [SAFE-041]
required: false

needs:
  a run over the wire, where the standard suite does not try this: $not($run.in_process)
  an interlock that is not exempt from resets:
    some: $interlocks[(declared.reset_exempt ?? false) = false]

steps:
  - pick: $run.hooked_interlocks[(declared.reset_exempt ?? false) = false]
    as: interlock
    needs: a hook that opens it
    remedy: name the driver's own commands that open and close it under "interlocks" in --fixtures
  # An e-stop of our own would also block the hook that shuts the door again.
  - inject: { fault: interlock_open, interlock: $interlock }
    steps:
      - { call: mhs.safety.status, to: $interlock.target, as: status }
      - needs:
          an interlock whose opening trips the latch: $status.estop.engaged or ($status.status.latched ?? false)
      - { use: reset_refused, with: { of: $interlock.target, interlock_id: $interlock.id } }

detail: "the reset was refused while {{ $interlock.id }} was open"
mhs_code: MHS.SAFETY.RESET_REFUSED

catches:
  a reset does not look at the door:
    subject: { reference: conveyor, test_profile: true, transport: stdio }
    fails: the reset is refused
    really: { "safety.interlocks[0].reset_exempt": true }
