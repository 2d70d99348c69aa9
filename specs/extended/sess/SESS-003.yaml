# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SESS-003
name: no session outlives the advertised maximum, and none opens on R3 hardware unapproved
about: runtime
level: CL2
group: base
sends: nothing
spec_ref: [SESS-003]
required: false

let:
  longest_s: $hello.limits.session_max_ttl_s
  hazardous: $list($devices[mode = 'hardware' and safety.risk_class = 'R3'])

steps:
  - for_each: $hazardous
    may_be_empty: true
    each: device
    label: "{{ $device.device_id }}"
    steps:
      - open_session: { to: $device, approvals: [] }
        fails_with: [MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: refusal
      # The policy may shut us out before the approvals are looked at.
      - when: $step.refusal.mhs_code != 'MHS.SAFETY.APPROVAL_REQUIRED'
        untested: whether R3 hardware wants an approval of a principal who may use it
        remedy: run with the token of such a principal
      - let: { milder: "$list($devices[mode = 'hardware' and safety.risk_class != 'R3'].device_id)" }
      # Nor as the second device of a session.
      - when: $milder != []
        open_session: { to: $device, device_ids: ["$milder[0]", $device.device_id], approvals: [] }
        fails_with: [MHS.*]
  - needs:
      an approval for the session:
        that: $run.has_approvals or $not($primary.device_id in $list($hazardous.device_id))
        remedy: pass the operator's approvals with --approvals
  # If this one opens and the next does not, it was the lifetime that was refused.
  - open_session: $primary
  - for_each: [$longest_s + 60, $longest_s * 3 + 60]
    each: asked_s
    label: a ttl_s of {{ $asked_s }}
    steps:
      - { open_session: { to: $primary, ttl_s: $asked_s }, may_fail_with: [MHS.*], as: session }
      - use: endpoint_time
        as: time
        assert:
          # Each of the two times may be rounded to a second.
          the session is refused, or ends within the maximum: >-
            $step.session.outcome = 'error' or $toMillis($session.expires_at) - $time <= ($longest_s + 2) * 1000
      - when: $step.session.outcome != 'error'
        call: mhs.session.heartbeat
        params: { session_id: $session.session_id }
        may_fail_with: [MHS.*]
        as: renewed
      - use: endpoint_time
        as: later
        assert:
          # It may count from now, or from the old expiry.
          a heartbeat adds no more than the maximum:
            when: $exists($renewed.expires_at)
            that: $toMillis($renewed.expires_at) - $later <= (2 * $longest_s + 2) * 1000

detail: "more than the {{ $longest_s }} s that are advertised was not granted"

catches:
  a session lasts longer than the endpoint advertises:
    subject: conveyor
    fails: the session is refused, or ends within the maximum
    rules:
      - on: mhs.hello
        response: { result.limits.session_max_ttl_s: 900 }
  a heartbeat renews by the lifetime that was asked for:
    subject: conveyor
    fails: a heartbeat adds no more than the maximum
    rules:
      - on: mhs.session.heartbeat
        response:
          result.expires_at: >-
            $fromMillis($toMillis($clock()) + 1000 * $history[request.method = 'mhs.session.open'][-1].request.params.ttl_s)
  R3 hardware opens a session like any other:
    subject: { reference: arm, allow_actuation: true, manifest: { mode: hardware, safety.risk_class: R3 } }
    fails: mhs.session.open is refused with MHS.SAFETY.APPROVAL_REQUIRED or MHS.AUTH.* or MHS.SESSION.CAPABILITY_NOT_GRANTED
    really: { safety.risk_class: R2 }
  only the first device of a session has its risk looked at:
    subject:
      reference: lab
      device: 1
      allow_actuation: true
      manifest: { mode: hardware, safety.risk_class: R3, safety.estop.kind: both, safety.estop.physical_ref: the door post }
    fails: mhs.session.open is refused with MHS.*
    rules:
      - { on: mhs.devices.list, response: { "result.devices[0].mode": hardware } }
      - when: $count($request.params.device_ids) = 2
        request: { params.device_ids: ["$request.params.device_ids[0]"], params.mode: simulated, params.capabilities: [] }
