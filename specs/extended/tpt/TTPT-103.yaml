# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TTPT-103
name: where tokens are configured, even an e-stop needs one
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [TPT-014, CORE-181]
required: false

let:
  declared: $primary.device.safety.estop ?? {}

needs:
  an endpoint that is reached over HTTP with a token: $run.authenticated
  a device that is not a replay: $primary.mode != 'replay'
  a software e-stop: ($declared.kind ?? 'software') in ['software', 'both']
  an e-stop that can be reset: $not($exists($declared.terminal))
  # If the stop is served, the test has to undo it.
  approvals for the permit that the re-enable needs:
    none: $bindings[device_id = $primary.device_id and reenable and gated and hardware and $not($run.has_approvals)]
    remedy: pass the operator's approvals with --approvals

steps:
  - { frame: { method: GET, path: /.well-known/mhs.json }, as: descriptor }
  - { use: engaged, with: { of: $primary }, as: before }
  - needs:
      an endpoint that has tokens configured: $value('bearer' in ($descriptor.json.auth ?? []))
      an e-stop that is not engaged yet:
        that: $not($before)
        remedy: reset the device
  - finally:
      - { use: recovered, with: { of: $primary } }
  - { prepare: mhs.safety.estop, to: $primary, params: { reason: conformance test }, omit: [session_id], as: request }
  # An e-stop has a fast path of its own, which may only look whether a token is there.
  - for_each: [null, $value('Bearer mhs-conformance-' & $ulid())]
    each: authorization
    label: authorization {{ $json($authorization) }}
    steps:
      - frame: { json: $request, headers: { authorization: $authorization } }
        as: refusal
        assert:
          it is refused as unauthenticated: $refusal.status = 401 and $contains($refusal.text, 'MHS.AUTH.UNAUTHENTICATED')
  - { use: engaged, with: { of: $primary }, as: after }

assertions:
  the device is not stopped: $not($after)

detail: an e-stop without a token, or with a false one, was refused, and did not latch
mhs_code: MHS.AUTH.UNAUTHENTICATED

catches:
  the e-stop is open to all:
    subject: { reference: conveyor, transport: http, token: true }
    fails: it is refused as unauthenticated
    rules:
      - on: mhs.safety.estop
        request_http: {}
  any token will do for an e-stop:
    subject: { reference: conveyor, transport: http, token: true }
    fails: it is refused as unauthenticated
    rules:
      - on: mhs.safety.estop
        when: $startsWith($http.headers.authorization, 'Bearer ')
        request_http: {}
  the e-stop is served before the token is looked at:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the device is not stopped
    rules:
      - on: mhs.safety.estop
        then_send:
          - { method: mhs.safety.estop, params: $request.params }
