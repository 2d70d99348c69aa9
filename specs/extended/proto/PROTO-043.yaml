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

steps:
  - for_each: [max_request_bytes, max_batch, max_subscriptions, max_rate_per_s]
    each: limit
    label: "{{ $limit }}"
    steps:
      - assert:
          the limit is advertised: $type($lookup($hello.limits, $limit) ?? null) = 'number'
  - let:
      batch_size: $min([$hello.limits.max_batch, 256])
      padding: $repeat('x', $max([$min([$hello.limits.max_request_bytes, 1048576]) - 256, 0]))
  - frame: { json: "$list([1..$batch_size].$set($listing, 'id', $ulid()))" }
    as: batch
    assert:
      a batch of the advertised size is served: $type($batch.json ?? null) = 'array' and $count($batch.json) = $batch_size
  - call: mhs.devices.list
    params: { x-mhs-conformance: $padding }
    may_fail_with: [MHS.*]
    as: large
    assert:
      a request just under the advertised size is not too large: $step.large.mhs_code != 'MHS.LIMIT.PAYLOAD_TOO_LARGE'

detail: "a batch of {{ $batch_size }} and a request of over {{ $length($padding) }} bytes were let through"

catches:
  the size of a batch is not advertised:
    subject: conveyor
    fails: the limit is advertised
    rules:
      - on: mhs.hello
        response: { result.limits.max_batch: null }
  batches are limited to less than is advertised:
    subject: { reference: conveyor, limits: { max_batch: 8 } }
    fails: a batch of the advertised size is served
    rules:
      - on: mhs.hello
        response: { result.limits.max_batch: 64 }
  requests are limited to less than is advertised:
    subject: { reference: conveyor, limits: { max_request_bytes: 65536 } }
    fails: a request just under the advertised size is not too large
    rules:
      - on: mhs.hello
        response: { result.limits.max_request_bytes: 1048576 }
