# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-120
name: the descriptor needs no token, and says truly whether anything else does
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CORE-120]
required: false

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - frame: { method: GET, path: /.well-known/mhs.json, headers: { authorization: null } }
    as: descriptor
    assert:
      the descriptor is served without a token: $descriptor.status = 200
  - { prepare: mhs.devices.list, as: request }
  - { frame: { json: $request, headers: { authorization: null } }, as: tokenless }
  - needs:
      a request without a token that is served, or refused for that: $tokenless.status in [200, 401]

assertions:
  it advertises bearer if tokens are demanded, and else none: >-
    ($descriptor.json.auth ?? []) = ($tokenless.status = 401 ? ['bearer'] : ['none'])
  it advertises features:
    some: $descriptor.json.features ?? []
  # Hello may name fewer features than the endpoint has.
  it claims no feature that hello does not:
    none: $missing($descriptor.json.features ?? [], $append($hello.features, $keys($descriptor.json.transports)))
    else: warn

detail: "the descriptor advertises {{ $descriptor.json.auth }}"

catches:
  the descriptor is behind the token:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the descriptor is served without a token
    rules:
      - { when: $http.path = '/.well-known/mhs.json', status: 401 }
  an open endpoint claims to want a token:
    subject: &open { reference: conveyor, transport: http }
    fails: it advertises bearer if tokens are demanded, and else none
    rules:
      - { when: $http.path = '/.well-known/mhs.json', response: { auth: [bearer] } }
  the descriptor leaves its features out:
    subject: *open
    fails: it advertises features
    rules:
      - { when: $http.path = '/.well-known/mhs.json', response: { features: null } }
  the descriptor promises more than the endpoint:
    subject: *open
    fails: it claims no feature that hello does not
    rules:
      - { when: $http.path = '/.well-known/mhs.json', response: { features: [MHS.SAFETY.NOT_CERTIFIED, replay.seek] } }
