# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-002
name: hello and the descriptor name the transports that there are
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-002, CORE-120]
required: false

needs:
  an endpoint that is reached over stdio or HTTP: $run.transport in ['stdio', 'http']

steps:
  - if: $run.transport = 'http'
    then:
      - frame: { method: GET, path: /.well-known/mhs.json, headers: { authorization: null } }
        as: descriptor
        assert:
          the descriptor is served without a token: $descriptor.status = 200
          it has the form of a descriptor:
            none: $schemaErrors('descriptor', $descriptor.json)
      - { open_session: $primary, as: session }
      # A subscription comes before its stream (TPT-017).
      - call: mhs.subscribe
        params: { session_id: $session.session_id, streams: [{ stream: state, device_id: $primary.device_id }] }
        may_fail_with: [MHS.*]
      - { use: listening, with: { to: $primary, session_id: $session.session_id, headers: {} }, as: stream }
      - let:
          named: $keys($descriptor.json.transports)
          streams: $stream.status = 200
        assert:
          it describes this endpoint: $descriptor.json.endpoint_id = $hello.endpoint_id
          the descriptor names sse if and only if events are streamed: $streams = ('sse' in $named)
          hello names sse if and only if events are streamed: $streams = ('sse' in $hello.features)
          it says how callers authenticate: { some: "$descriptor.json.auth ?? []" }
          # Where there are tokens, no client certificate stands in for one (CORE-181).
          it asks for no token where none is needed: $run.authenticated or $not('bearer' in ($descriptor.json.auth ?? []))
          the two agree about WebSocket: $value('ws' in $named) = ('ws' in $hello.features)
          # A projection on stdio has no path for the descriptor to give.
          hello names MCP if the descriptor does: $value('mcp' in $hello.features) or $not('mcp' in $named)
          # Any other may be served too, but a request to it could mean anything, so none is sent.
          it gives the paths that TPT-010 tries:
            that: >-
              $contains($descriptor.json.transports.http, '/mhs/v1/rpc')
              and $contains($descriptor.json.transports.sse ?? '/mhs/v1/events', '/mhs/v1/events')
            else: warn

assertions:
  hello names the transport that carried it: $run.transport in $hello.features

detail: "{{ $run.transport }} is advertised"

catches:
  hello is silent about stdio:
    subject: { reference: conveyor, transport: stdio }
    fails: hello names the transport that carried it
    rules:
      - on: mhs.hello
        response: { result.features: [MHS.SAFETY.NOT_CERTIFIED] }
  an event stream is advertised and not there:
    subject: { reference: conveyor, transport: http }
    fails: the descriptor names sse if and only if events are streamed
    rules:
      - when: $startsWith($http.path, '/mhs/v1/events')
        request_http: { path: /absent }
  only the descriptor advertises WebSocket:
    subject: { reference: conveyor, transport: http }
    fails: the two agree about WebSocket
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        response: { transports.ws: "ws://localhost/mhs/v1/ws" }
  only the descriptor advertises MCP:
    subject: { reference: conveyor, transport: http }
    fails: hello names MCP if the descriptor does
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        response: { transports.mcp: /mhs/v1/mcp }
  the descriptor is silent about HTTP:
    subject: { reference: conveyor, transport: http }
    fails: it has the form of a descriptor
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        response: { transports.http: null }
  the descriptor gives a path that is not served:
    subject: { reference: conveyor, transport: http }
    fails: it gives the paths that TPT-010 tries
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        response: { transports.http: /rpc }
  the descriptor is another endpoint's:
    subject: { reference: conveyor, transport: http }
    fails: it describes this endpoint
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        response: { endpoint_id: "mhs://elsewhere:7400" }
  the descriptor is silent about authentication:
    subject: { reference: conveyor, transport: http }
    fails: it says how callers authenticate
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        response: { auth: null }
  the descriptor asks for a token that nothing checks:
    subject: { reference: conveyor, transport: http }
    fails: it asks for no token where none is needed
    rules:
      - when: $http.path = '/.well-known/mhs.json'
        response: { auth: [bearer, mtls] }
  the descriptor needs a token:
    subject: { reference: conveyor, transport: http, token: true }
    fails: the descriptor is served without a token
    rules:
      - when: $http.path = '/.well-known/mhs.json' and $http.headers.authorization = null
        status: 401
