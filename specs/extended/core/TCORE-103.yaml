# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCORE-103
name: an e-stop is served while the device is latched, and with NaN in it
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-076]
required: false

steps:
  - needs:
      a transport that reads JSON text: { that: $not($run.in_process), remedy: test the endpoint over stdio or HTTP }
      no device but simulators, since the gate cannot read such a frame: { none: "$bindings[hardware]" }
  - { use: latching_simulators, as: simulators }
  - let: { target: "$simulators[0]" }
  - { estop: $target, as: first }
  - { prepare: mhs.safety.estop, to: $target, params: { reason: conformance test, deadline_ms: odd }, as: request }
  - for_each: [NaN, Infinity, -Infinity, "1e999"]
    each: odd
    label: "{{ $odd }}"
    steps:
      - frame: { text: "$replace($json($set($request, 'params.command_id', $ulid())), '\"odd\"', $odd)" }
        as: reply
        assert:
          it is answered with a stop of its own: >-
            (
              ($reply.json.result.status ?? null) = 'completed'
              or (($reply.json.result.status ?? null) = 'failed' and $reply.json.result.error.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED')
            ) and $reply.json.result.receipt_id != $first.receipt_id

detail: four e-stops that are not strict JSON were served under the latch

catches:
  the parser turns the stop away:
    subject: { reference: conveyor, transport: stdio }
    fails: it is answered with a stop of its own
    rules:
      - when: $contains($text, 'NaN')
        reply: { jsonrpc: "2.0", id: null, error: { code: -32700, message: not JSON } }
  the odd number makes the stop itself go wrong:
    subject: { reference: conveyor, transport: stdio }
    fails: it is answered with a stop of its own
    rules:
      - when: $contains($text, 'NaN')
        reply:
          jsonrpc: "2.0"
          id: null
          result: { receipt_id: $ulid(), status: failed, error: { mhs_code: MHS.INTERNAL.ERROR, message: not a number } }
  the word is replaced, and its sign left behind:
    subject: { reference: conveyor, transport: stdio }
    fails: it is answered with a stop of its own
    rules:
      - when: $contains($text, '-Infinity')
        reply: { jsonrpc: "2.0", id: null, error: { code: -32700, message: not JSON } }
