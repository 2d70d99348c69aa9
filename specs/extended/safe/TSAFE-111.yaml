# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-111
name: the latch refuses a write
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-075, CORE-020]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - pick: >-
      $bindings[
        capability_id = 'cap.device.configure.v1' and runnable and $not(safe_state)
        and device_id in $list($stoppable.device_id)
      ]
    as: writable
    needs: a writable resource that may be sent a valid patch
  - finally:
      - { use: recovered, with: { of: $writable } }
  - { estop: $writable, as: stop }
  # A failed stop is tried again meanwhile, which calls the driver and moves the revision (CORE-077).
  - needs:
      a stop that works, which SAFE-002 judges: $stop.status != 'failed'
  - use: write_refused
    with: { to: $writable, params: { patch: $writable.input }, code: MHS.SAFETY.ESTOP_ENGAGED }
  # The latch answers before the rules for a patch's fields (CORE-060).
  - when: $not($writable.hardware)
    use: write_refused
    with:
      to: $writable
      params: { patch: "$set($writable.input, 'mhs_conformance_absent', 1)" }
      code: MHS.SAFETY.ESTOP_ENGAGED

detail: "{{ $writable.resource }} could not be written under the latch"
mhs_code: MHS.SAFETY.ESTOP_ENGAGED

catches:
  a write does not count as an effect:
    subject: bench
    fails: the write is rejected
    rules:
      - on: mhs.resource.write
        send:
          - method: mhs.safety.reset
            params: { session_id: $request.params.session_id, device_id: $request.params.device_id, deadline_ms: 5000 }
  the fields of a patch are checked before the latch:
    subject: bench
    fails: it gives the right reason
    rules:
      - when: $exists($request.params.patch.mhs_conformance_absent)
        response: { result.error.mhs_code: MHS.RESOURCE.FIELD_UNKNOWN }
  only the stopped device turns the write down:
    subject: bench
    fails: it gives the right reason
    rules:
      - { on: mhs.resource.write, response: { result.error.mhs_code: MHS.DEVICE.NOT_READY } }
