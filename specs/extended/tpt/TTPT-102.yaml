# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TTPT-102
name: a command, carried out or refused, writes nothing but protocol messages to stdout
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [TPT-005]
required: false

needs:
  an endpoint that is reached over stdio: $run.transport = 'stdio'

steps:
  - use: usable_probe
  - { use: undone_afterwards, with: { of: $probe } }
  # Only the first few stray lines are kept, so new ones might not show.
  - needs:
      a stdout that has held only messages so far:
        none: $run.stray_lines
        remedy: mend what TPT-005 finds
  - { listen: $probe, as: connection }
  - { use: turned_down, with: { command: { to: $probe } } }
  - { use: attempted, with: { to: $probe, input: $probe.input } }
  - { frame: { text: not JSON }, refusable: true }
  # What was written after an answer has come by the next one.
  - call: mhs.devices.list
  - { receive: $connection, within_ms: 0, as: inbox }

assertions:
  every line is a protocol message: { none: $run.stray_lines }
  no log is dressed up as a notification:
    none: $inbox.messages[method != 'mhs.event']

detail: "{{ $probe.capability_id }}, a refused command and a malformed line left only protocol messages on stdout"

catches:
  the driver prints its progress:
    subject: { reference: conveyor, transport: stdio }
    fails: every line is a protocol message
    rules:
      - on: mhs.command
        when: $response.result.status = 'completed'
        stray: moving... done
  a malformed line prints a stack trace:
    subject: { reference: conveyor, transport: stdio }
    fails: every line is a protocol message
    rules:
      - when: $text = 'not JSON'
        stray: "Traceback (most recent call last):"
  progress is a notification of its own:
    subject: { reference: conveyor, transport: stdio }
    fails: no log is dressed up as a notification
    rules:
      - on: mhs.command
        emit: { jsonrpc: "2.0", method: progress, params: { text: moving } }
