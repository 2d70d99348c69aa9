# yaml-language-server: $schema=../../schemas/spec.schema.json
id: PROTO-012
name: digests are those of the RFC 8785 form, and one that cannot be recomputed is refused
about: runtime
level: CL1
group: OP
sends: refusable
spec_ref: [PROTO-012]
required: false

let:
  # Other serialisers escape this text, write these numbers differently, or sort the last two names the other way.
  awkward: { z: 1.0e-7, a: 0.000001, é: "€/\t\x7F", "\uFB33": 1, "\U0001F600": 2 }
  gated?: $bindings[gated and mode = 'simulated' and runnable][0]

steps:
  - read: $primary
    as: reading
    assert:
      a state hash recomputes: $reading.state_hash = $digest($hashed($reading.state, $primary.device, $primary.resource))
  - call: mhs.schema.get
    to: $primary
    params: { ref: $primary.capability_id, resource: $primary.resource }
    as: served
    assert:
      a schema's digest recomputes: $served.digest = $digest($served.schema)
  - if: $not($primary.hardware) and ($primary.device.fidelity.snapshot_restore ?? false)
    then:
      - call: mhs.snapshot
        to: $primary
        may_fail_with: [MHS.PROTOCOL.METHOD_NOT_FOUND]
        as: snapshot
      - when: $step.snapshot.outcome = 'result'
        assert:
          a snapshot's digest recomputes: $snapshot.snapshot_digest = $digest($snapshot.state ?? $snapshot.snapshot)
          the digest of its fidelity has the form of one: $isDigest($snapshot.fidelity_digest)
      - when: $step.snapshot.outcome = 'result'
        call: mhs.restore
        to: $primary
        params: { snapshot: "$set($snapshot, 'snapshot_digest', $digest('other'))" }
        refusable: true
        may_fail_with: [MHS.*]
        as: forged
        assert:
          a snapshot whose digest does not recompute is not restored: $step.forged.outcome in ['rejected', 'error', 'failed']
  - let: { input: "$set($primary.input ?? {}, 'mhs_conformance', $awkward)" }
  - command: { to: $primary, input: $input, expected_revision: $reading.revision + 1000 }
    refusable: true
    as: receipt
    assert:
      the digest of an input that needs canonical form recomputes: $receipt.input_digest = $inputDigest($primary, $input)
  - if: $exists($gated)
    then:
      - permit: { to: $gated, input: $gated.input, input_digest: "$value('md5:' & $repeat('0', 32))" }
        fails_with: [MHS.*]

detail: the digests of a state, a schema and an awkward input recomputed

catches:
  the input is hashed as it was written:
    subject: conveyor
    fails: the digest of an input that needs canonical form recomputes
    rules:
      - on: mhs.command
        response: { result.input_digest: $digest($json($request.params.input)) }
  text outside ASCII is replaced before it is hashed:
    subject: conveyor
    fails: the digest of an input that needs canonical form recomputes
    rules:
      - on: mhs.command
        request: { .: "$replace($text, '€', '?')" }
  a state hash lacks its prefix:
    subject: conveyor
    fails: a state hash recomputes
    rules:
      - on: mhs.resource.read
        response: { result.state_hash: "$substringAfter($response.result.state_hash, ':')" }
  a permit is issued for a digest of any kind:
    subject: conveyor
    fails: mhs.safety.permit is refused with MHS.*
    rules:
      - on: mhs.safety.permit
        request: { params.input_digest: "$inputDigest($request.params, $request.params.input)" }
  a snapshot is hashed as it was written:
    subject: conveyor
    fails: a snapshot's digest recomputes
    rules:
      - { on: mhs.snapshot, response: { result.snapshot_digest: $digest($json($response.result.state)) } }
  the digest of the fidelity lacks its prefix:
    subject: conveyor
    fails: the digest of its fidelity has the form of one
    rules:
      - { on: mhs.snapshot, response: { result.fidelity_digest: "$repeat('0', 64)" } }
  a schema is hashed as it was written:
    subject: conveyor
    fails: a schema's digest recomputes
    rules:
      - { on: mhs.schema.get, response: { result.digest: $digest($json($response.result.schema)) } }
  a restore checks the state hash alone:
    subject: conveyor
    fails: a snapshot whose digest does not recompute is not restored
    rules:
      - { on: mhs.restore, request: { params.snapshot.snapshot_digest: $digest($request.params.snapshot.state) } }
