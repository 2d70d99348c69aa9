# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TTPT-104
name: when its stdin ends while a command runs, the endpoint still exits with status 0
about: runtime
level: CL2
group: FID
sends: actuation
spec_ref: [TPT-008]
required: false
# It ends the endpoint, which would have to be started again for a later test.
after: all
last: true

needs:
  an endpoint that is reached over stdio: $run.transport = 'stdio'
  an endpoint without hardware, which is never ended in mid-run: $none($list($bindings.hardware))

steps:
  - { use: slow_commands, as: slow }
  - { pick: "$slow[$not(to.gated)]", as: command, needs: a slow command that needs no permit }
  # Not `under_way`, whose cleanup would find no endpoint.
  - { command: "$set($command, 'deadline_ms', 100)", as: receipt }
  - { use: device_was_able, with: { receipt: $receipt } }
  - needs:
      a command that is still running at its deadline:
        that: $receipt.status in ['accepted', 'running', 'unknown']
        remedy: give {{ $command.to.capability_id }} a slower valid input in --fixtures
  - { hang_up: 10000, as: ending }

assertions:
  # The grace that it declares is in its adapter manifest, which the wire does not show.
  it exits within ten seconds: { that: $ending.exited, else: warn, unprovable: its catch in TPT-008 takes ten seconds already }
  its status is 0: { when: $ending.exited, that: $ending.status = 0 }

detail: with {{ $command.to.capability_id }} running, it exited with status 0

catches:
  cancelling at exit crashes it:
    subject: { reference: bench, transport: stdio }
    fails: its status is 0
    rules:
      - { when: "$exists($history[(request.method ?? '') = 'mhs.command'])", exit: 1 }
