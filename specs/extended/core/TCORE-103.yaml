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
  - let:
      # A bad deadline is dropped anyway, but the reason goes on into the receipt and the evidence.
      reasoned: $set($set($request, 'params.reason', 'odd'), 'params.deadline_ms', 5000)
      bound: $list($bindings[capability_id = 'cap.motion.estop.v1' and runnable and device_id in $list($simulators.device_id)][0])
  # Only a stop that the run can read is undone after the test.
  - { estop: "$bound[0]", when: "$bound != [] and $bound[0].device_id != $target.device_id" }
  - for_each: >-
      $append(
        $list(['NaN', 'Infinity', '-Infinity', '1e999'].{ 'word': $, 'place': 'the deadline', 'request': $request }),
        $append(
          $list(['NaN', '1e999'].{ 'word': $, 'place': 'the reason', 'request': $reasoned }),
          $list($bound.{ 'word': 'NaN', 'place': 'the e-stop command', 'request': $merge([$request, {
            'method': 'mhs.command',
            'params': { 'device_id': device_id, 'capability_id': capability_id, 'resource': resource, 'input': input, 'deadline_ms': 'odd' }
          }]) })
        )
      )
    each: odd
    label: "{{ $odd.word }} in {{ $odd.place }}"
    steps:
      - frame: { text: "$replace($json($set($odd.request, 'params.command_id', $ulid())), '\"odd\"', $odd.word)" }
        as: reply
        assert:
          it is answered with a stop of its own: >-
            (
              ($reply.json.result.status ?? null) = 'completed'
              or (($reply.json.result.status ?? null) = 'failed' and $reply.json.result.error.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED')
            ) and $reply.json.result.receipt_id != $first.receipt_id

detail: e-stops that are not strict JSON were served under the latch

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
  the number is let in, and cannot be recorded:
    subject: { reference: conveyor, transport: stdio }
    fails: it is answered with a stop of its own
    rules:
      - when: $contains($text, '"reason":NaN')
        reply: { jsonrpc: "2.0", id: null, error: { code: -32603, message: no canonical form } }
  only the method is known for an e-stop:
    subject: { reference: bench, transport: stdio }
    fails: it is answered with a stop of its own
    rules:
      - when: $contains($text, 'NaN') and $contains($text, 'mhs.command')
        reply: { jsonrpc: "2.0", id: null, error: { code: -32700, message: not JSON } }
