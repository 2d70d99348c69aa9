# yaml-language-server: $schema=../../schemas/spec.schema.json
id: EVT-008
name: every event that is lost lies in the range of a gap event
about: runtime
level: CL1
group: FID
sends: actuation
spec_ref: [EVT-008]
required: false
# Its commands lengthen the evidence chain.
last: true

steps:
  - { use: overflowed, as: backlog }

assertions:
  a gap event tells of the loss: { some: $backlog.gaps }
  each number is delivered or announced as lost: { none: $backlog.unexplained }

detail: a gap event announced all {{ $count($backlog.announced) }} events that an unread subscription lost

catches:
  events are dropped in silence:
    subject: { reference: conveyor, transport: http }
    fails: each number is delivered or announced as lost
    rules:
      - when: $event.params.type = 'gap'
        event: drop
  the gap names only the last event that was lost:
    subject: { reference: conveyor, transport: http }
    fails: each number is delivered or announced as lost
    rules:
      - when: $event.params.type = 'gap'
        event: { params.from: $event.params.to }
  no control event is ever sent:
    subject: { reference: conveyor, transport: http }
    fails: a gap event tells of the loss
    rules:
      - when: $event.params.stream = 'control'
        event: drop
