# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVID-017
name: a signature whose key nobody has is reported as unverifiable
about: runtime
level: CL4
group: OP
sends: inert
spec_ref: [EVID-017]
required: false

let:
  key: mhs-conformance-no-such-key
  # A detached JWS of the right form: {"alg":"EdDSA"}, no payload, 64 bytes of zeros.
  jws: $value('eyJhbGciOiJFZERTQSJ9..' & $repeat('A', 86))

steps:
  - { use: short_bundle, as: bundle }
  - call: mhs.evidence.verify
    params:
      bundle: >-
        $set($bundle, 'signature', { 'alg': 'EdDSA', 'key_id': $key, 'jws': $jws, 'signature': $jws, 'value': $jws })
    may_fail_with: [MHS.PROTOCOL.INVALID_PARAMS]
    as: verdict
  # The standard names `key_id`, and leaves the other members open.
  - needs:
      a verifier that reads a signature of this shape: $step.verdict.outcome != 'error'

assertions:
  the signature is called unverifiable: ($verdict.signature ?? null) = 'unverifiable'
  the chain is not called broken:
    none: $verdict.errors[mhs_code = 'MHS.EVIDENCE.CHAIN_BROKEN']

detail: a signature by an unknown key was called unverifiable

catches:
  the signature is ignored:
    subject: conveyor
    fails: the signature is called unverifiable
    rules:
      - when: $exists($request.params.bundle.signature.key_id)
        request: { params.bundle.signature: null }
  the missing key counts as a broken chain:
    subject: conveyor
    fails: the chain is not called broken
    rules:
      - when: $response.result.signature = 'unverifiable'
        response:
          result.valid: false
          result.errors: [{ seq: 3, mhs_code: MHS.EVIDENCE.CHAIN_BROKEN, detail: no such key }]
