# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-043
name: hello advertises the limits, and a request within them meets no limit error
about: runtime
level: CL2
group: base
sends: nothing
spec_ref: [PROTO-043]
required: false

let:
  listing: { jsonrpc: "2.0", method: mhs.devices.list, params: {} }
  of_other_things:
    [max_request_bytes, max_batch, max_subscriptions, max_rate_per_s, max_open_operations, max_command_deadline_ms,
     session_max_ttl_s, receipt_retention_days, max_receipt_retention_s, receipt_store]

steps:
  - for_each: [max_request_bytes, max_batch, max_subscriptions, max_rate_per_s]
    each: limit
    label: "{{ $limit }}"
    steps:
      - assert:
          the limit is advertised: $type($lookup($hello.limits, $limit) ?? null) = 'number'
  - open_session: $primary
    may_fail_with: [MHS.LIMIT.CONNECTION_LIMIT]
    as: session
  - needs:
      room for another session: { that: $step.session.outcome != 'error', remedy: allow this principal more sessions }
  # A session may be told of narrower limits than those in hello.
  - let:
      rate: $min([$hello.limits.max_rate_per_s, $session.limits.max_rate_per_s ?? $hello.limits.max_rate_per_s])
      subscriptions: $min([$hello.limits.max_subscriptions, $session.limits.max_subscriptions ?? 64, 64])
      # Each entry may count against the rate, and a batch that exceeds it may be refused as a whole.
      by_rate: "$rate > 0 ? $max([$floor($rate), 1]) : 256"
      # An entry takes just under 100 bytes.
      batch_size: $min([$hello.limits.max_batch, 256, $by_rate, $floor($hello.limits.max_request_bytes / 100)])
      padding: $repeat('x', $max([$min([$hello.limits.max_request_bytes, 1048576]) - 256, 0]))

  - for_each: $list([1..$subscriptions])
    may_be_empty: true
    each: turn
    steps:
      - call: mhs.subscribe
        params: { session_id: $session.session_id, streams: [{ stream: state, device_id: $primary.device_id }] }
        may_fail_with: [MHS.*]
        as: subscription
        assert:
          a session may hold the advertised number of subscriptions: $step.subscription.mhs_code != 'MHS.LIMIT.SUBSCRIPTION_LIMIT'
    gives: { code: $step.subscription.mhs_code }
    as: answers
  - when: $exists($answers[code != null])
    untested: the limit on subscriptions, as one met {{ $answers[code != null][0].code }}
    remedy: see why the state of {{ $primary.device_id }} cannot be subscribed to
  # An endpoint may refuse the made-up parameter, whatever its size.
  - { call: mhs.devices.list, params: { x-mhs-conformance: x }, may_fail_with: [MHS.*], as: small }
  - call: mhs.devices.list
    params: { x-mhs-conformance: $padding }
    may_fail_with: [MHS.*]
    as: large
    assert:
      a request just under the advertised size is not too large: $step.large.mhs_code in [$step.small.mhs_code, 'MHS.PROTOCOL.INVALID_PARAMS']
  - call: mhs.evidence.export
    may_fail_with: [MHS.*]
    as: export
    assert:
      an export is too large only by a limit that is advertised:
        when: $step.export.mhs_code = 'MHS.EVIDENCE.EXPORT_TOO_LARGE'
        some: $missing($keys($hello.limits), $of_other_things)
      # The text gives that limit no name.
      one of the limits is named for exports:
        when: $step.export.mhs_code = 'MHS.EVIDENCE.EXPORT_TOO_LARGE'
        some: $keys($hello.limits)[$matches($, 'export|evidence|bundle|response|receipts')]
        else: warn

  # What was sent so far may still count against the rate, so a refusal is believed only after a rest.
  - { when: $rate > 0, use: refusals_at_half_rate, with: { rate: $rate }, as: at_once }
  - if: ($at_once ?? 0) > 0
    then:
      # This one is sent again for as long as the endpoint asks.
      - call: mhs.devices.list
      - wait: $max([1100, 1100 / $rate])
      - use: refusals_at_half_rate
        with: { rate: $rate }
        as: after_a_rest
        assert:
          requests at half the advertised rate are not too many: $after_a_rest = 0

  # Some entries may still be refused as too fast.
  - frame: { json: "$list([1..$batch_size].$set($listing, 'id', $ulid()))" }
    as: batch
    assert:
      a batch of the advertised size is not too large: $not($contains($batch.text, 'MHS.PROTOCOL.BATCH_TOO_LARGE'))
      nor is it refused under another code, or cut short:
        when: $batch_size > 0 and $step.batch.mhs_code != 'MHS.LIMIT.RATE_EXCEEDED'
        that: $type($batch.json ?? null) = 'array' and $count($batch.json) = $batch_size
  - when: $step.batch.mhs_code = 'MHS.LIMIT.RATE_EXCEEDED' and $type($batch.json ?? null) != 'array'
    untested: the limit on batches, as the whole batch was refused as too fast
    remedy: allow this principal a higher rate

detail: >-
  a batch of {{ $batch_size }}, {{ $subscriptions }} subscriptions, over {{ $length($padding) }} bytes and half the rate
  were let through

catches:
  the size of a batch is not advertised:
    subject: conveyor
    fails: the limit is advertised
    rules:
      - on: mhs.hello
        response: { result.limits.max_batch: null }
  batches are limited to less than is advertised:
    subject: { reference: conveyor, limits: { max_batch: 8 } }
    fails: a batch of the advertised size is not too large
    rules:
      - on: mhs.hello
        response: { result.limits.max_batch: 64 }
  requests are limited to less than is advertised:
    subject: { reference: conveyor, limits: { max_request_bytes: 65536 } }
    fails: a request just under the advertised size is not too large
    rules:
      - on: mhs.hello
        response: { result.limits.max_request_bytes: 1048576 }
  a session may hold fewer subscriptions than is advertised:
    subject: { reference: conveyor, limits: { max_subscriptions: 8 } }
    fails: a session may hold the advertised number of subscriptions
    rules:
      - { on: [mhs.hello, mhs.session.open], response: { result.limits.max_subscriptions: 64 } }
  a rate is enforced that is far below the advertised one:
    subject: conveyor
    fails: requests at half the advertised rate are not too many
    rules:
      - on: mhs.devices.list
        when: $request.params = {} and $count($history) % 10 = 0
        response:
          result: null
          error: { code: -32021, message: too fast, data: { mhs_code: MHS.LIMIT.RATE_EXCEEDED, retryable: true } }
  exports have a limit that is not advertised:
    subject: conveyor
    fails: an export is too large only by a limit that is advertised
    rules:
      - on: mhs.evidence.export
        response: &too_large
          result: null
          error: { code: -32022, message: too large, data: { mhs_code: MHS.EVIDENCE.EXPORT_TOO_LARGE, retryable: false } }
  exports have a limit, and hello names only one on something else:
    subject: conveyor
    fails: one of the limits is named for exports
    rules:
      - { on: mhs.hello, response: { result.limits.max_sessions: 64 } }
      - { on: mhs.evidence.export, response: *too_large }
  a long request is read only as far as the buffer reaches:
    subject: { reference: conveyor, transport: http }
    fails: a request just under the advertised size is not too large
    rules:
      - when: $length($text) > 65536
        response:
          result: null
          error: { code: -32700, message: unterminated string, data: { mhs_code: MHS.PROTOCOL.PARSE_ERROR, retryable: false } }
  the JSON-RPC library has a batch limit of its own:
    subject: conveyor
    fails: nor is it refused under another code, or cut short
    rules:
      - when: $type($request) = 'array' and $count($request) > 10
        request: { .: [] }
