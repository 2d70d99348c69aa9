# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-113
name: of two commands that present one permit at once, only one runs
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-031]
required: false

steps:
  - { use: gated_binding, as: gated }
  - needs:
      a simulated device, since either command may be the one to run: $gated.mode = 'simulated'
  - { use: raced_for_permit, with: { gated: $gated } }
  # The harness then holds the first command where it has passed the check, so that the two are sure to overlap.
  - when: $run.in_process
    inject: { fault: delay, to: $gated, ms: 50 }
    steps:
      - { use: raced_for_permit, with: { gated: $gated } }
  - let:
      interlock?: >-
        $interlocks[device_id = $gated.device_id and $covers(declared.required_for, $gated.capability_id)][0]
  - when: $run.in_process and $exists($interlock)
    inject: { fault: interlock_delay, interlock: $interlock, ms: 50 }
    steps:
      - { use: raced_for_permit, with: { gated: $gated } }

detail: "{{ $gated.capability_id }} ran once on each permit"

catches:
  both get past the check before either spends the permit:
    subject: conveyor
    fails: at most one of the two gets through
    rules:
      - when: $exists($request.params.permit_id)
        send:
          - { method: mhs.safety.permit, params: "$history[request.method = 'mhs.safety.permit'][0].request.params" }
        request: { params.permit_id: "$sent[0].result.permit_id" }
  only the busy device keeps the second from running:
    subject: conveyor
    fails: with the device free again, the permit is refused as spent
    rules:
      - on: mhs.command
        when: $response.result.status = 'rejected'
        response: { result.error.mhs_code: MHS.DEVICE.BUSY }
