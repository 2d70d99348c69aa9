# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-011
name: the ids of sessions, subscriptions and permits are not counted off, and an operation's is a whole ULID
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CORE-011]
required: false

let:
  ulid_form: "[0-9A-HJKMNP-TV-Z]{26}"

steps:
  - { open_session: $primary, as: one }
  - open_session: $primary
    as: other
    assert:
      a session's id has room for a ULID: $matches($other.session_id, '^mhs_s_.{26,}$')
      # The ULIDs of one millisecond are often counted off. Core §1 adds a suffix, but calls the id opaque.
      and for a random suffix: { that: $length($other.session_id) > 32, else: warn }
  - { use: unguessable, with: { first: $one.session_id, second: $other.session_id } }
  - { use: room_to_subscribe, with: { session: $one, times: 2 } }
  - { use: subscription_to_all, with: { to: $primary, session_id: $one.session_id }, as: earlier }
  - use: subscription_to_all
    with: { to: $primary, session_id: $one.session_id }
    as: later
    assert:
      # No printable alphabet spells 128 bits in fewer characters.
      a subscription's id has room for 128 bits: $matches($later.subscription_id, '^sub_.{20,}$')
      so it has if it is in hex: $not($matches($earlier.subscription_id & $later.subscription_id, '^(sub_[0-9a-f]{1,31}){2}$'))
      # A ULID has only 80 random bits, and begins with the time.
      it is no bare ULID: >-
        $length($later.subscription_id) != 30 or $not($startsWith($later.subscription_id, $substring($earlier.subscription_id, 0, 10)))
  - { use: unguessable, with: { first: $earlier.subscription_id, second: $later.subscription_id } }
  - for_each: $list($bindings[gated and actuates and runnable and mode = 'simulated' and $not(stop or safe_state or hook)][0])
    may_be_empty: true
    each: gated
    steps:
      - permit: { to: $gated, input: $gated.input, ttl_s: 1 }
        may_fail_with: &not_approved [MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.*, MHS.SESSION.CAPABILITY_NOT_GRANTED]
        as: first
      # An approval may be good for only one permit.
      - { permit: { to: $gated, input: $gated.input, ttl_s: 1 }, may_fail_with: *not_approved, as: second }
      - if: $step.first.outcome != 'error'
        then:
          - assert:
              a permit's id has a ULID, and room for 64 bits: $matches($first.permit_id, '^permit_' & $ulid_form & '_.{10,}$')
          - when: $step.second.outcome != 'error'
            use: unguessable
            with: { first: "$substring($first.permit_id, 34)", second: "$substring($second.permit_id, 34)" }
          - assert:
              a suffix in hex has 64 bits too:
                when: $step.second.outcome != 'error'
                that: $not($matches($first.permit_id & $second.permit_id, '^(permit_.{26}_[0-9a-f]{1,15}){2}$'))
        else:
          - note: no permit was issued to give its id; pass an approval that the endpoint accepts with --approvals
  - if: $exists($probe) and $probe.runnable
    then:
      - use: completed
        with: { command: { to: $probe, input: $probe.input } }
        as: receipt
        assert:
          an operation's id is op_ and a ULID:
            when: ($receipt.operation_id ?? null) != null
            that: $matches($receipt.operation_id, '^op_' & $ulid_form & '$')
    else:
      - note: there is no probe to give an operation's id

detail: no id was short, or followed from the one before it

catches:
  a session's id is eight random digits:
    subject: conveyor
    fails: a session's id has room for a ULID
    rules:
      - on: mhs.session.open
        when: $count($list($history[request.method = 'mhs.session.open'])) > 0
        response: { result.session_id: "$value('mhs_s_' & $substring($ulid(), 18))" }
      - { on: mhs.session.close, response: { error: null, result: { closed: true } } }
  a session's id is only a ULID:
    subject: conveyor
    fails: and for a random suffix
    rules:
      - on: mhs.session.open
        when: $count($list($history[request.method = 'mhs.session.open'])) = 1
        response: { result.session_id: "$value('mhs_s_' & $ulid())" }
      - { on: mhs.session.close, response: { error: null, result: { closed: true } } }
  subscriptions are numbered:
    subject: conveyor
    fails: a subscription's id has room for 128 bits
    rules:
      - { on: mhs.subscribe, response: { result.subscription_id: "$value('sub_' & $string($count($history)))" } }
  the number is padded:
    subject: conveyor
    fails: the next id does not follow from the last
    rules:
      - { on: mhs.subscribe, response: { result.subscription_id: "$value('sub_' & $pad($string($count($history)), -32, '0'))" } }
  a subscription's id is only a ULID:
    subject: conveyor
    fails: it is no bare ULID
    rules:
      - { on: mhs.subscribe, response: { result.subscription_id: "$value('sub_' & $ulid())" } }
  a permit's id is only a ULID:
    subject: conveyor
    fails: a permit's id has a ULID, and room for 64 bits
    rules:
      - { on: mhs.safety.permit, response: { result.permit_id: "$value('permit_' & $ulid())" } }
  a subscription's id is 24 hex digits:
    subject: conveyor
    fails: so it has if it is in hex
    rules:
      - { on: mhs.subscribe, response: { result.subscription_id: "$substring($response.result.subscription_id, 0, 28)" } }
  a permit's suffix is 12 hex digits:
    subject: conveyor
    fails: a suffix in hex has 64 bits too
    rules:
      - { on: mhs.safety.permit, response: { result.permit_id: "$substring($response.result.permit_id, 0, 46)" } }
  an operation's id is cut short:
    subject: conveyor
    fails: an operation's id is op_ and a ULID
    rules:
      - { on: mhs.command, response: { result.operation_id: "$substring($response.result.operation_id, 0, 15)" } }
  a subscription has no id:
    subject: conveyor
    fails: the subscription has an id
    rules:
      - { on: mhs.subscribe, response: { result.subscription_id: null } }
