# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: PROTO-042
name: an error gives away no session, contact, token, device path or text of a driver's exception
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-042]
required: false

let:
  contact: mhs-conformance-contact@example.invalid
  wrong_token: mhs-conformance-wrong-token

steps:
  - open_session: { to: $primary, principal: { id: mhs-conformance, kind: service, contact: $contact } }
    as: bystander
  - { use: provoked_errors, as: errors }
  - for_each: $errors
    each: case
    label: "{{ $case.what }}"
    steps:
      - let: { data: "$json($case.error.data ?? {})" }
        assert:
          the error names no other session: $not($contains($data, $bystander.session_id))
          it holds nobody's contact: $not($contains($data, $contact))
          it holds no device path: $not($matches($data, '[ "\\x27]/dev/'))
  - when: $run.transport = 'http' and $run.authenticated
    frame:
      json: { jsonrpc: "2.0", id: $ulid(), method: mhs.devices.list, params: {} }
      headers: { authorization: $value('Bearer ' & $wrong_token) }
    as: unauthenticated
    assert:
      a token is not repeated: $not($contains($unauthenticated.text, $wrong_token))
  - if: $run.in_process and $exists($probe.input)
    then:
      - inject: { fault: raise, to: $probe }
        steps:
          - { command: { to: $probe, input: $probe.input }, as: raised }
      - { use: device_was_able, with: { receipt: $raised } }
      - assert:
          what a driver's exception says is kept back: $not($contains($json($raised.error), 'the harness made this call raise'))

detail: "none of {{ $count($errors) }} errors gave anything away"

catches:
  an unknown session is answered with the known ones:
    subject: conveyor
    fails: the error names no other session
    rules:
      - when: $response.error.data.mhs_code = 'MHS.SESSION.UNKNOWN'
        response: { error.data.details.known: "$list($history[request.method = 'mhs.session.open'].response.result.session_id)" }
  an error names the serial port:
    subject: conveyor
    fails: it holds no device path
    rules:
      - when: $response.error.data.mhs_code = 'MHS.RESOURCE.UNKNOWN'
        response: { error.data.details.port: /dev/ttyUSB0 }
  a refused token is repeated:
    subject: { reference: conveyor, transport: http, token: true }
    fails: a token is not repeated
    rules:
      - when: $exists($http.headers.authorization)
        response: { error.data.details.given: $http.headers.authorization }
  a driver's exception is passed on:
    subject: conveyor
    fails: what a driver's exception says is kept back
    rules:
      - when: $response.result.status = 'failed'
        response: { result.error.details.cause: the harness made this call raise }
