# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-006
name: a slow consumer is told of the backpressure, and its lost events make one gap in sequence order
about: runtime
level: CL1
group: FID
sends: actuation
spec_ref: [EVT-006]
required: false
# Its commands lengthen the evidence chain.
last: true

steps:
  - { use: overflowed, as: backlog }

assertions:
  the consumer is told of the backpressure:
    # An endpoint that keeps nothing for an absent reader has no queue to fill.
    when: $backlog.buffered
    that: $backlog.refusal = 'MHS.LIMIT.BACKPRESSURE' or $exists($backlog.control[(type ?? '') = 'backpressure'])
  # A queue that is still full when the reader returns may overflow once more.
  the lost events make one gap event: >-
    $count($backlog.gaps) in [1, 2] and $backlog.unexplained = [] and $duplicates($backlog.announced) = []
  the gap holds no event that is delivered:
    none: $backlog.announced[$ in $backlog.delivered]
  the numbers still rise: $backlog.rises
  # The text does not say where, nor under which name in a control event.
  the drops are counted: >-
    $backlog.dropped > 0
    or $exists($leaves($backlog.control)[$matches(path, 'drop|lost|count') and $isInteger(value) and value > 0])

detail: "{{ $count($backlog.announced) }} events were dropped and {{ $count($backlog.delivered) }} delivered"
mhs_code: MHS.LIMIT.BACKPRESSURE

catches:
  nothing tells of the backpressure:
    subject: { reference: conveyor, transport: http }
    fails: the consumer is told of the backpressure
    rules:
      - when: $event.params.type = 'backpressure'
        event: drop
  the gap reaches into what is delivered:
    subject: { reference: conveyor, transport: http }
    fails: the gap holds no event that is delivered
    rules:
      - when: $event.params.type = 'gap'
        event: { params.to: $event.params.to + 1 }
  the gap takes the newest number and comes first:
    subject: { reference: conveyor, transport: http }
    fails: the numbers still rise
    rules:
      - when: $event.params.type = 'gap'
        event: { params.seq: $event.params.to + 257 }
  drops are not counted:
    subject: { reference: conveyor, transport: http }
    fails: the drops are counted
    rules:
      - on: mhs.unsubscribe
        response: { result.dropped: 0 }
      - when: $event.params.stream = 'control'
        event: { params.dropped: null, params.payload.dropped: null }
  the drop count stays at zero:
    subject: { reference: conveyor, transport: http }
    fails: the drops are counted
    rules:
      - on: mhs.unsubscribe
        response: { result.dropped: 0 }
      - when: $event.params.stream = 'control'
        event: { params.dropped: 0, params.payload.dropped: 0 }
  the gap is announced twice:
    subject: { reference: conveyor, transport: http }
    fails: the lost events make one gap event
    rules:
      - when: $event.params.type = 'backpressure'
        event: { params.type: gap, params.from: 1, params.to: 1 }
