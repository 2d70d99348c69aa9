# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-014
name: where tokens are configured, every route but the descriptor needs one
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-014, CORE-181]
required: false

let:
  false_token: $value('mhs-conformance-' & $ulid())

needs:
  an endpoint that is reached over HTTP with a token: $run.authenticated

steps:
  - { prepare: mhs.devices.list, as: request }
  - { frame: { json: $request, headers: { authorization: null } }, as: tokenless }
  - frame: { method: GET, path: /.well-known/mhs.json, headers: { authorization: null } }
    as: descriptor
    assert:
      the descriptor needs no token: $descriptor.status = 200
  - let: { advertised: "$value('bearer' in ($descriptor.json.auth ?? []))" }
  - needs:
      an endpoint that has tokens configured: $advertised or $tokenless.status != 200
  - { open_session: $primary, as: session }
  - prepare: mhs.hello
    params: { client: { name: mhs-run, version: "0" }, protocol_versions: [$hello.mhs_version], features: [] }
    as: greeting
  - prepare: mhs.resource.read
    to: $primary
    params: { session_id: $session.session_id, resource_id: $primary.resource }
    as: in_session
  # TTPT-103 tries the e-stop.
  - for_each:
      - { method: POST, path: /mhs/v1/rpc, text: $json($request) }
      - { method: POST, path: /mhs/v1/rpc, text: "$json([$request])" }
      - { method: POST, path: /mhs/v1/rpc, text: $json($greeting) }
      - { method: POST, path: /mhs/v1/rpc, text: $json($in_session) }
      - { method: GET, path: $value('/mhs/v1/events?session_id=' & $encodeUrlComponent($session.session_id)), text: "" }
      - { method: GET, path: $value('/mhs/v1/schema/' & $primary.capability_id), text: "" }
    each: route
    label: "{{ $route.path }}"
    steps:
      - for_each: [null, Bearer, $value('Bearer ' & $false_token)]
        each: authorization
        label: authorization {{ $json($authorization) }}
        steps:
          - frame:
              { method: $route.method, path: $route.path, text: $route.text, headers: { authorization: $authorization } }
            as: refusal
            assert:
              it is refused as unauthenticated: $refusal.status = 401 and $contains($refusal.text, 'MHS.AUTH.UNAUTHENTICATED')
              the refusal asks for a bearer token: $contains($lowercase($lookup($refusal.headers, 'www-authenticate') ?? ''), 'bearer')
              it does not repeat what was presented: $not($contains($json($refusal), $false_token))

assertions:
  the descriptor advertises bearer tokens: $advertised

detail: 3 routes refused a missing, an empty and a false token
mhs_code: MHS.AUTH.UNAUTHENTICATED

catches:
  any token will do:
    subject: { reference: conveyor, transport: http, token: true }
    fails: it is refused as unauthenticated
    rules:
      - when: $startsWith($http.headers.authorization, 'Bearer ') and $http.method = 'POST'
        request_http: { method: $http.method, path: $http.path }
  the event stream needs no token:
    subject: { reference: conveyor, transport: http, token: true }
    fails: it is refused as unauthenticated
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events')
        request_http: { method: GET, path: /mhs/v1/events }
  a session id will do for a token:
    subject: { reference: conveyor, transport: http, token: true }
    fails: it is refused as unauthenticated
    rules:
      - on: mhs.resource.read
        when: $http.headers.authorization = null
        request_http: {}
  a batch needs no token:
    subject: { reference: conveyor, transport: http, token: true }
    fails: it is refused as unauthenticated
    rules:
      - when: $startsWith($text, '[')
        request_http: {}
  a refusal has no challenge:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the refusal asks for a bearer token
    rules:
      - when: $exists($response.error)
        headers: { www-authenticate: null }
  a refusal quotes the token:
    subject: { reference: conveyor, transport: http, token: true }
    fails: it does not repeat what was presented
    rules:
      - when: $startsWith($http.headers.authorization, 'Bearer ')
        response: { error.message: $http.headers.authorization }
  the descriptor says that no token is needed:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the descriptor advertises bearer tokens
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        response: { auth: [none] }
  the descriptor needs a token too:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the descriptor needs no token
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        status: 401
