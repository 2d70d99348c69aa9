# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: restarted
name: ends the endpoint, by a kill or cleanly, and starts it again on the state that it leaves
takes: [of, killed]

steps:
  - { open_session: $of, as: earlier }
  - { restart: killed, when: $killed }
  - { restart: cleanly, when: $not($killed) }
  - call: mhs.session.heartbeat
    params: { session_id: $earlier.session_id }
    may_fail_with: [MHS.SESSION.*]
    as: heartbeat
  - needs:
      a command that is the endpoint, and no relay to one that runs on:
        that: $step.heartbeat.mhs_code = 'MHS.SESSION.UNKNOWN'
        remedy: name the endpoint's own command
