# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-008
name: when its stdin ends, the endpoint exits with status 0
about: runtime
level: CL1
group: FID
sends: nothing
spec_ref: [TPT-008]
required: false
# It ends the endpoint, which would have to be started again for a later test.
after: all
last: true

needs:
  an endpoint that is reached over stdio: $run.transport = 'stdio'

steps:
  # A session and a subscription leave timers and threads that could keep it alive.
  - { open_session: $primary, as: session }
  - { use: subscription_to_all, with: { to: $primary, session_id: $session.session_id } }
  - { hang_up: 10000, as: ending }

assertions:
  # The grace that it declares is in its adapter manifest, which the wire does not show.
  it exits within ten seconds: { that: $ending.exited, else: warn }
  its status is 0: { when: $ending.exited, that: $ending.status = 0 }

detail: with a session and a subscription open, it exited with status 0

catches:
  closing a session at exit crashes it:
    subject: { reference: conveyor, transport: stdio }
    fails: its status is 0
    rules:
      - { when: "$exists($history[(request.method ?? '') = 'mhs.session.open'])", exit: 1 }
  a subscription keeps it alive:
    subject: { reference: conveyor, transport: stdio }
    fails: it exits within ten seconds
    rules:
      - { when: "$exists($history[(request.method ?? '') = 'mhs.subscribe'])", exit: never }
