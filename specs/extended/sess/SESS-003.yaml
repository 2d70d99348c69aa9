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
        fails_with: [MHS.SAFETY.APPROVAL_REQUIRED]
  - needs:
      an approval for the session:
        that: $run.has_approvals or $not($primary.device_id in $list($hazardous.device_id))
        remedy: pass the operator's approvals with --approvals
  - open_session: { to: $primary, ttl_s: $longest_s + 3600 }
    may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS, MHS.SESSION.*, MHS.LIMIT.*]
    as: session
  - if: $step.session.outcome = 'error'
    then:
      # It was the lifetime that was refused, if the maximum is granted.
      - open_session: { to: $primary, ttl_s: $longest_s }
        as: longest
      - use: endpoint_time
        as: time
        assert:
          the longest session ends within the maximum: $toMillis($longest.expires_at) - $time <= ($longest_s + 1) * 1000
    else:
      - use: endpoint_time
        as: time
        assert:
          # A second is allowed for times that are rounded.
          the session ends within the maximum: $toMillis($session.expires_at) - $time <= ($longest_s + 1) * 1000
      - call: mhs.session.heartbeat
        params: { session_id: $session.session_id }
        may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
        as: renewed
      - use: endpoint_time
        as: later
        assert:
          a heartbeat renews it by no more than the maximum:
            when: $step.renewed.outcome = 'result'
            that: $toMillis($renewed.expires_at) - $later <= ($longest_s + 1) * 1000

detail: "an hour more than the {{ $longest_s }} s that are advertised was not granted"

catches:
  a session lasts longer than the endpoint advertises:
    subject: conveyor
    fails: the session ends within the maximum
    rules:
      - on: mhs.hello
        response: { result.limits.session_max_ttl_s: 900 }
  R3 hardware opens a session like any other:
    subject: { reference: arm, allow_actuation: true, manifest: { mode: hardware, safety.risk_class: R3 } }
    fails: mhs.session.open is refused with MHS.SAFETY.APPROVAL_REQUIRED
    really: { safety.risk_class: R2 }
  a heartbeat grants the lifetime that was first asked for:
    subject: conveyor
    fails: a heartbeat renews it by no more than the maximum
    rules:
      - on: mhs.session.heartbeat
        response: { result.expires_at: $fromMillis($toMillis($response.result.expires_at) + 3600000) }
