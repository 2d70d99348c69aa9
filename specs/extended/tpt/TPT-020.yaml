# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-020
name: the limits on size, batch and rate are advertised and enforced
about: runtime
level: CL1
group: FID
sends: nothing
spec_ref: [TPT-020, CORE-182]
required: false
# An endpoint that enforces its rate has the run slow down from here on.
last: true

let:
  limits: $hello.limits

needs:
  an endpoint that is reached over HTTP: $run.transport = 'http'

steps:
  - assert:
      size, batch and rate have advertised limits:
        none: $missing(['max_request_bytes', 'max_batch', 'max_rate_per_s'], $keys($limits))
  - needs:
      limits of at most 16 MiB and 1000 requests a batch, to go beyond: >-
        $limits.max_request_bytes <= 16 * 1048576 and $limits.max_batch <= 1000

  - { use: padded, with: { bytes: $limits.max_request_bytes }, as: largest }
  - { frame: { json: $largest }, as: served }
  # One byte too many, in no more characters.
  - { use: padded, with: { bytes: $limits.max_request_bytes - 1 }, as: shorter }
  - frame: { json: "$set($shorter, 'params.x-padding', $shorter.params.`x-padding` & 'é')" }
    as: too_large
    assert:
      a request of the advertised size is read: $served.status = 200 and $served.json.id = $largest.id
      a larger one is refused with 413: $too_large.status = 413 and $contains($too_large.text, 'MHS.LIMIT.PAYLOAD_TOO_LARGE')

  - for_each: $list([0..$limits.max_batch])
    each: position
    steps: [{ prepare: mhs.mhs-conformance.absent, as: request }]
    gives: $request
    as: requests
  - frame: { json: $requests }
    as: too_many
    assert:
      # It may be over another limit as well.
      a batch of one request too many is refused: >-
        $step.too_many.mhs_code = 'MHS.PROTOCOL.BATCH_TOO_LARGE'
        or ($too_many.status = 429 and $count($requests) > $limits.max_rate_per_s)
        or ($too_many.status = 413 and $length($json($requests)) > $limits.max_request_bytes)

  - needs:
      a rate of at most 200 requests a second, to go beyond:
        that: $limits.max_rate_per_s <= 200
        remedy: configure a lower max_rate_per_s for this run; size and batch are enforced
      leave to use up the rate of an endpoint that serves hardware:
        that: $not($run.gate_shut)
        remedy: pass --allow-actuation; size and batch are enforced
  # The rate is the principal's, so it is shared among sessions of which none exceeds it.
  - for_each: $list([1..6])
    each: position
    steps: [{ open_session: $primary, may_fail_with: [MHS.*], as: session }]
    gives: $session.session_id ?? null
    as: opened
  - let: { sessions: "$list($opened[$ != null])" }
  - let: { began: $toMillis($clock()) }
  # One by one, as a batch may count as one request. Discovery and the safety methods may be exempt.
  - for_each: $list([0..$ceil(5 * $limits.max_rate_per_s)])
    each: position
    steps:
      - when: $toMillis($clock()) - $began < 2000
        call: mhs.operations.get
        to: $primary
        params:
          operation_id: $value('op_' & $ulid())
          session_id?: "$sessions != [] ? $sessions[$position % $count($sessions)]"
        may_fail_with: [MHS.LIMIT.RATE_EXCEEDED, MHS.OPERATION.UNKNOWN]
        as: answer
    gives: { refused: $value($step.answer.mhs_code ?? null) = 'MHS.LIMIT.RATE_EXCEEDED', answer: $answer ?? null }
    as: tries
  - needs:
      requests that are sent fast enough to exceed the rate:
        that: $any($tries.refused) or $toMillis($clock()) - $began < 2000
        remedy: run on a less busy machine

assertions:
  five seconds' worth of one principal's requests in under two are not all served:
    some: $tries[refused]
  # Only the Retry-After header is required, and no step is shown it.
  a refusal says when to try again:
    none: $tries[refused and $type(answer.data.details.retry_after_ms ?? null) != 'number'].answer
    else: warn

detail: >-
  {{ $limits.max_request_bytes }} bytes, {{ $limits.max_batch }} requests a batch
  and {{ $limits.max_rate_per_s }} a second are enforced

catches:
  no rate is advertised:
    subject: &limited { reference: conveyor, transport: http, limits: { max_rate_per_s: 10 } }
    fails: size, batch and rate have advertised limits
    rules:
      - on: mhs.hello
        response: { result.limits.max_rate_per_s: null }
  requests may be larger than advertised:
    subject: *limited
    fails: a larger one is refused with 413
    rules:
      - on: mhs.hello
        response: { result.limits.max_request_bytes: 65536 }
  characters are counted, and not bytes:
    subject: *limited
    fails: a larger one is refused with 413
    rules:
      - when: $length($text) = 1048576
        request: { params.x-padding: null }
  batches may be longer than advertised:
    subject: *limited
    fails: a batch of one request too many is refused
    rules:
      - on: mhs.hello
        response: { result.limits.max_batch: 8 }
  requests may come faster than advertised:
    subject: *limited
    fails: five seconds' worth of one principal's requests in under two are not all served
    rules:
      - on: mhs.hello
        response: { result.limits.max_rate_per_s: 3 }
      - on: mhs.operations.get
        reply: { jsonrpc: "2.0", id: $request.id, result: {} }
  each session has a rate of its own:
    subject: *limited
    fails: five seconds' worth of one principal's requests in under two are not all served
    rules:
      - on: mhs.operations.get
        when: $count($history[$exists(request.params.operation_id) and request.params.session_id = $request.params.session_id]) < 10
        reply: { jsonrpc: "2.0", id: $request.id, result: {} }
  a refusal does not say how long to wait:
    subject: *limited
    fails: a refusal says when to try again
    rules:
      - on: mhs.operations.get
        when: $response.error.data.mhs_code = 'MHS.LIMIT.RATE_EXCEEDED'
        response: { error.data.details.retry_after_ms: null }
  requests must be smaller than advertised:
    subject: *limited
    fails: a request of the advertised size is read
    rules:
      - on: mhs.hello
        response: { result.limits.max_request_bytes: 1048577 }
