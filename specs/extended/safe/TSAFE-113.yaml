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
  - { use: permitted, with: { command: { to: $gated, input: $gated.input } }, as: allowed }
  - { start: { command: $allowed }, as: racing }
  - { command: $allowed, as: second }
  - { await: $racing, as: first }

assertions:
  exactly one of the two is refused: $count([$first, $second][status = 'rejected']) = 1
  it is refused for the permit: $value('MHS.SAFETY.PERMIT_INVALID') in [$step.first.mhs_code, $step.second.mhs_code]

detail: "{{ $gated.capability_id }} ran once"

catches:
  both get past the check before either spends the permit:
    subject: conveyor
    fails: exactly one of the two is refused
    rules:
      - when: $exists($request.params.permit_id)
        send:
          - { method: mhs.safety.permit, params: "$history[request.method = 'mhs.safety.permit'][0].request.params" }
        request: { params.permit_id: "$sent[0].result.permit_id" }
