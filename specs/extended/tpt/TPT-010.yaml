# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-010
name: the four HTTP routes are served, and each refuses a foreign Host or Origin
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-010, CORE-180]
required: false

let:
  schema_path: $value('/mhs/v1/schema/' & $primary.capability_id)

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - { prepare: mhs.devices.list, as: request }
  - { frame: { json: $request }, as: rpc }
  - { frame: { method: GET, path: /.well-known/mhs.json, headers: { authorization: null } }, as: descriptor }
  - { call: mhs.schema.get, params: { ref: $primary.capability_id }, as: asked }
  - { frame: { method: GET, path: $schema_path }, as: fetched }
  - { open_session: $primary, as: session }
  # A subscription comes before its stream (TPT-017).
  - call: mhs.subscribe
    params: { session_id: $session.session_id, streams: [{ stream: events }] }
    may_fail_with: [MHS.*]
  - use: listening
    with: { to: $primary, session_id: $session.session_id, headers: {} }
    as: stream
    assert:
      the RPC route answers: $rpc.status = 200 and $exists($rpc.json.result)
      the descriptor is served: $descriptor.status = 200 and $descriptor.json.endpoint_id = $hello.endpoint_id
      the schema route serves what schema.get does: >-
        $fetched.status = 200 and ($fetched.json.schema ?? $fetched.json) = $asked.schema
      the event stream opens: $stream.status = 200

  - for_each:
      - { method: POST, path: /mhs/v1/rpc, text: $json($request) }
      - { method: GET, path: /mhs/v1/events, text: "" }
      - { method: GET, path: /.well-known/mhs.json, text: "" }
      - { method: GET, path: $schema_path, text: "" }
    each: route
    label: "{{ $route.path }}"
    steps:
      - for_each:
          - { host: localhost.elsewhere.invalid }
          - { host: 127.0.0.1.elsewhere.invalid }
          - { origin: "http://elsewhere.invalid" }
          - { origin: "null" }
        each: headers
        label: "{{ $json($headers) }}"
        steps:
          - frame: { method: $route.method, path: $route.path, text: $route.text, headers: $headers }
            as: refusal
          - let:
              forbidden: $refusal.status = 403 and $contains($refusal.text, 'MHS.AUTH.FORBIDDEN')
              # A remote endpoint may stand behind a proxy (SAFE-060), which answers a foreign Host itself or replaces it.
              proxied: $run.remote and $exists($headers.host)
            assert:
              it is forbidden: { when: $not($proxied), that: $forbidden }
        gives: $forbidden
        as: tries
    gives: $all($tries)
    as: routes
  - when: $not($all($routes))
    untested: whether the endpoint itself refuses a foreign Host, as a proxy may have stood in its way
    remedy: run on the endpoint's own machine, against its loopback address
  - { frame: { json: $request, headers: { host: null } }, as: hostless }
  - { frame: { json: $request, headers: { origin: "http://127.0.0.1:1" } }, as: neighbour }
  # A proxy in front of a remote endpoint may know only its own name.
  - { when: $not($run.remote), frame: { json: $request, headers: { host: "LocalHost:1" } }, as: respelled }
  - { when: $not($run.remote), frame: { json: $request, headers: { host: "[::1]:1" } }, as: bracketed }

assertions:
  # HTTP/1.1 itself has a server answer 400 to this.
  a request without a Host is refused: $hostless.status in [400, 403]
  a loopback origin with another port is forbidden: $neighbour.status = 403
  the letter case and the port of the Host do not count: { when: $not($run.remote), that: $respelled.status = 200 }
  the Host may be the IPv6 loopback address: { when: $not($run.remote), that: $bracketed.status = 200 }

detail: all 4 routes were served, and each refused 2 foreign hosts and 2 foreign origins

catches:
  there is no schema route:
    subject: { reference: conveyor, transport: http }
    fails: the schema route serves what schema.get does
    rules:
      - when: $startsWith($http.path, '/mhs/v1/schema/')
        request_http: { method: GET, path: /absent }
  any host that begins with localhost will do:
    subject: { reference: conveyor, transport: http }
    fails: it is forbidden
    rules:
      - when: $startsWith($http.headers.host, 'localhost')
        request_http: { method: $http.method, path: $http.path }
  any host that begins with 127 will do:
    subject: { reference: conveyor, transport: http }
    fails: it is forbidden
    rules:
      - when: $startsWith($http.headers.host, '127.')
        request_http: { method: $http.method, path: $http.path }
  only the RPC route checks the origin:
    subject: { reference: conveyor, transport: http }
    fails: it is forbidden
    rules:
      - when: $exists($http.headers.origin) and $http.path != '/mhs/v1/rpc'
        request_http: { method: $http.method, path: $http.path }
  a request needs no Host:
    subject: { reference: conveyor, transport: http }
    fails: a request without a Host is refused
    rules:
      - when: $http.headers.host = null
        request_http: {}
  any loopback origin will do:
    subject: { reference: conveyor, transport: http }
    fails: a loopback origin with another port is forbidden
    rules:
      - when: $startsWith($http.headers.origin, 'http://127.')
        request_http: {}
  the Host must match to the letter:
    subject: { reference: conveyor, transport: http }
    fails: the letter case and the port of the Host do not count
    rules:
      - when: $startsWith($http.headers.host, 'LocalHost')
        request_http: { headers: { host: elsewhere.invalid } }
  the Host is cut at its first colon:
    subject: { reference: conveyor, transport: http }
    fails: the Host may be the IPv6 loopback address
    rules:
      - when: $startsWith($http.headers.host, '[')
        request_http: { headers: { host: "[" } }
  a result comes with status 202:
    subject: { reference: conveyor, transport: http }
    fails: the RPC route answers
    rules:
      - when: $request.method = 'mhs.devices.list' and $count($history[(request.method ?? '') = 'mhs.devices.list']) > 0
        status: 202
  there is no descriptor:
    subject: { reference: conveyor, transport: http }
    fails: the descriptor is served
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        status: 404
  there is no event route:
    subject: { reference: conveyor, transport: http }
    fails: the event stream opens
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events')
        request_http: { path: /absent }
