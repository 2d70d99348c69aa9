# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-186
name: hello has every member and limit, and claims no level that a device does not
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CORE-186, CORE-003, CORE-170]
required: false

let:
  members:
    [server, implementation, spec_version, mhs_version, protocol_versions, endpoint_id, time, started_at, features, limits, conformance, devices, safety]
  numbers:
    [max_request_bytes, max_batch, max_subscriptions, max_rate_per_s, session_max_ttl_s, receipt_retention_days, max_receipt_retention_s, max_command_deadline_ms]
  claimed: $list($devices.((conformance.profile ?? '') & ' ' & (conformance.level ?? '')))

steps:
  - assert:
      hello has every member: { none: "$members[($lookup($hello, $) ?? null) = null]" }
  - assert:
      it has every limit:
        none: $append($list($numbers[$type($lookup($hello.limits, $) ?? null) != 'number']), $missing(['receipt_store'], $keys($hello.limits)))

assertions:
  the implementation has a name and a version: ($hello.implementation.name ?? null) != null and ($hello.implementation.version ?? null) != null
  it says that it is not certified: ($hello.safety.certified ?? null) = false and $type($hello.safety.notice ?? null) = 'string'
  so do its features: $value('MHS.SAFETY.NOT_CERTIFIED') in $hello.features
  the two retentions agree, to within a day: >-
    $abs($hello.limits.max_receipt_retention_s / 86400 - $hello.limits.receipt_retention_days) < 1
  it keeps its receipts in a state folder, or in memory: $hello.limits.receipt_store in ['state_dir', 'memory']
  its claims are a list, if an empty one: $type($hello.conformance) = 'array'
  each claim is a device's own:
    none: $missing($list($hello.conformance.(profile & ' ' & level)), $claimed)

detail: "{{ $hello.implementation.name }} {{ $hello.implementation.version }} makes {{ $count($hello.conformance) }} claim(s)"

catches:
  hello does not say when the endpoint started:
    subject: conveyor
    fails: hello has every member
    rules:
      - { on: mhs.hello, response: { result.started_at: null } }
  the longest deadline is not advertised:
    subject: conveyor
    fails: it has every limit
    rules:
      - { on: mhs.hello, response: { result.limits.max_command_deadline_ms: null } }
  the implementation has no version:
    subject: conveyor
    fails: the implementation has a name and a version
    rules:
      - { on: mhs.hello, response: { result.implementation.version: null } }
  the endpoint calls itself certified:
    subject: conveyor
    fails: it says that it is not certified
    rules:
      - { on: mhs.hello, response: { result.safety.certified: true } }
  receipts are kept for a month, or an hour:
    subject: conveyor
    fails: the two retentions agree, to within a day
    rules:
      - { on: mhs.hello, response: { result.limits.max_receipt_retention_s: 3600 } }
  the endpoint claims more than its device:
    subject: { reference: conveyor, manifest: { conformance: { profile: MHS-Sim, level: CL2 } } }
    fails: each claim is a device's own
    rules:
      - { on: mhs.hello, response: { "result.conformance[0].level": CL4 } }
  the features leave the notice out:
    subject: conveyor
    fails: so do its features
    rules:
      - { on: mhs.hello, response: { result.features: "$list($response.result.features[$ != 'MHS.SAFETY.NOT_CERTIFIED'])" } }
  the store is given as a path:
    subject: conveyor
    fails: it keeps its receipts in a state folder, or in memory
    rules:
      - { on: mhs.hello, response: { result.limits.receipt_store: /var/lib/mhs } }
  a lone claim is not put in a list:
    subject: { reference: conveyor, manifest: { conformance: { profile: MHS-Sim, level: CL2 } } }
    fails: its claims are a list, if an empty one
    rules:
      - { on: mhs.hello, response: { result.conformance: "$response.result.conformance[0]" } }
