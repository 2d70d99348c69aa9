# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: SAFE-024
name: nothing that a client does clears an operator's interlock
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-024]
required: false

let:
  interlock?: $interlocks[declared.source = 'operator' and $exists(target.input)][0]
  attempt: { to: $interlock.target, input: $interlock.target.input }
  # An interlock may itself trip the latch, which is checked first (CORE-060).
  blocked: [MHS.SAFETY.INTERLOCK_OPEN, MHS.SAFETY.ESTOP_ENGAGED]

needs:
  an interlock of source operator that gates a binding with a valid input: $exists($interlock)

steps:
  - inject: { fault: interlock_open, interlock: $interlock }
    steps:
      - { use: refused, with: { command: $attempt, codes: $blocked } }
      - { open_session: $interlock.target, as: first }
      - { call: mhs.session.close, params: { session_id: $first.session_id } }
      - { open_session: $interlock.target, as: second }
      - use: interlock_reads
        with: { interlock: $interlock }
        as: state
        assert:
          it is still open after a refusal and a change of session: $state = 'open'
      - { use: refused, with: { command: "$set($attempt, 'session_id', $second.session_id)", codes: $blocked } }

detail: "{{ $interlock.id }} stayed open, and went on blocking"

catches:
  the key is taken as turned once a session ends:
    subject:
      reference: bench
      test_profile: true
      transport: http
      fixtures:
        interlocks:
          key_turned:
            open: { capability_id: x-cap.mhs-test.set_interlock.v1, input: { id: key_turned, state: open } }
            close: { capability_id: x-cap.mhs-test.set_interlock.v1, input: { id: key_turned, state: closed } }
    fails: it is still open after a refusal and a change of session
    rules:
      - when: $request.method = 'mhs.session.close'
        send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: x-cap.mhs-test.set_interlock.v1
              input: { id: key_turned, state: closed }
              command_id: $ulid()
              deadline_ms: 5000
