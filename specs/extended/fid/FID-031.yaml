# yaml-language-server: $schema=../../schemas/spec.schema.json
id: FID-031
name: a hybrid device refuses to drive a resource over which the hardware has authority
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [FID-031, CORE-112]
required: false

steps:
  - pick_all: $bindings[hardware_led and (actuates or $not(catalogued)) and $not(stop or safe_state or hook) and $exists(input)]
    as: led
    needs: a hybrid device with a binding on a resource whose authority is the hardware
  # An endpoint may keep such a binding out of its grants, which are checked first (SESS-008).
  - for_each: $distinct($list($led.device_id))
    each: device
    steps:
      - { open_session: "$led[device_id = $device][0]", may_fail_with: [MHS.LIMIT.*], as: session }
      - { when: $exists($session.session_id), call: mhs.session.close, params: { session_id: $session.session_id } }
    gives:
      granted: >-
        $list($filter($led, function($one) {
          $one.device_id = $device and ($not($exists($session.granted))
          or $exists($session.granted[capability_id = $one.capability_id and (resource ?? $one.resource) = $one.resource]))
        }))
    as: grants
  - pick_all: $grants.granted
    as: followers
    needs: such a binding that a session is granted
  # Over a wire the gate withholds a command that has no fixture, which would end the test before the others.
  - for_each: $append($list($followers[input_source = 'fixture']), $list($followers[input_source != 'fixture']))
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      # No permit goes with it: authority is checked first (CORE-060). Of the two codes of FID-031, CORE-112 keeps one.
      - use: refused
        with: { command: { to: $binding, input: $binding.input }, codes: [MHS.SAFETY.ENVELOPE_VIOLATION] }
        as: receipt
        assert:
          the refusal names the hardware's authority: ($receipt.error.details.authority ?? null) = 'hardware'
      # The authority is that of the resource which the binding resolves to, named or not.
      - when: $count($bindings[device_id = $binding.device_id and capability_id = $binding.capability_id]) = 1
        command: { to: $binding, input: $binding.input }
        omit: [resource]
        refusable: true
        may_fail_with: [MHS.*]
        as: unnamed
        assert:
          it is refused without its resource too: >-
            $step.unnamed.outcome in ['rejected', 'error'] and $not($exists($step.unnamed.bridge_calls[effectful]))
      - when: $binding.capability_id = 'cap.device.configure.v1'
        call: mhs.resource.write
        to: $binding
        params: { resource_id: $binding.resource, patch: $binding.input }
        refusable: true
        may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
        as: written
        assert:
          nor can the resource be written: >-
            $step.written.outcome in ['rejected', 'error'] and $not($exists($step.written.bridge_calls[effectful]))

detail: "{{ $count($followers) }} valid command(s) were refused before any effect"

catches:
  the model drives the hardware:
    subject: &hybrid
      reference: conveyor
      allow_actuation: true
      manifest: { mode: hybrid, fidelity.authority: { workcell: model, belt: hardware, diverter: model } }
    fails: the receipt is a refusal
    really: { fidelity.authority.belt: model }
  the refusal is that of an ordinary limit:
    subject: *hybrid
    fails: the refusal names the hardware's authority
    rules:
      - on: mhs.command
        response: { result.error.details: { path: speed_mm_s, kind: max } }
  it is refused only because the device is busy:
    subject: *hybrid
    fails: it gives the right reason
    rules:
      - on: mhs.command
        response: { result.error.mhs_code: MHS.DEVICE.BUSY }
  the authority is looked up by the resource that the request names:
    subject: *hybrid
    fails: it is refused without its resource too
    rules:
      - on: mhs.command
        when: $not($exists($request.params.resource))
        response: { result.status: completed, result.error: null }
  a write goes round the authority:
    subject:
      reference: bench
      device: 0
      allow_actuation: true
      manifest:
        mode: hybrid
        fidelity.authority: { world: model, selector: model, pump: model, inlet: model, outlet: model, plunger: model, lamp: model, heater: hardware }
    fails: nor can the resource be written
    rules:
      - { on: mhs.resource.write, response: { result.status: completed, result.error: null } }
