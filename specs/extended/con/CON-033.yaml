# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CON-033
name: hello, resource.read and safety.status meet their latency targets
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CON-033]
required: false

let:
  targets:
    - method: mhs.hello
      params: { client: { name: mhs-conformance, version: "1" }, protocol_versions: ["1.0"], features: [] }
      p50: 50
      p99: 250
    - { method: mhs.resource.read, params: { resource_id: $primary.resource }, p50: 20, p99: 100 }
    - { method: mhs.safety.status, params: {}, p50: 20, p99: 100 }

needs:
  an endpoint that is reached over stdio or loopback HTTP: $run.transport in ['stdio', 'http'] and $not($run.remote)

steps:
  - for_each: $targets
    each: target
    label: "{{ $target.method }}"
    steps:
      # Two stalls of a busy machine spoil a 99th percentile, so a miss has to show three times running.
      - { use: timed, with: { request: $target }, as: first }
      - { when: $first.p99 > $target.p99, use: timed, with: { request: $target }, as: second }
      - { when: $value($second.p99 ?? 0) > $target.p99, use: timed, with: { request: $target }, as: third }
      - let: { measured: $third ?? $second ?? $first }
      - note: p50 {{ $round($measured.p50, 1) }} ms, p99 {{ $round($measured.p99, 1) }} ms
        assert:
          the median is within its target: { that: $measured.p50 <= $target.p50, else: warn }
          the 99th percentile is within its target: { that: $measured.p99 <= $target.p99, else: warn }

detail: 100 requests each over {{ $run.transport }}

catches:
  every read takes 21 ms:
    subject: { reference: conveyor, transport: stdio }
    fails: the median is within its target
    rules:
      - on: mhs.resource.read
        delay: 21
  one safety.status in 40 stalls:
    subject: { reference: conveyor, transport: http }
    fails: the 99th percentile is within its target
    rules:
      - on: mhs.safety.status
        when: $count($history) % 40 = 0
        delay: 105
