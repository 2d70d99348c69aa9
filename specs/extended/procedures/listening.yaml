# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: listening
name: opens a session's event stream over HTTP, waiting its turn while streams that were just closed still count
takes: [to, session_id, headers]

steps:
  - poll: { listen: { to: $to, session_id: $session_id, headers: $headers } }
    until: $stream.status != 429
    as: stream
  - needs:
      room for another event stream:
        that: $stream.status != 429
        remedy: close the other event streams of this principal

gives: $stream
