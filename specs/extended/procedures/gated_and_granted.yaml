# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: gated_and_granted
name: gives the runnable bindings of a device that need a permit, but for those that a policy keeps out of our sessions
takes: [of]

steps:
  - let: { gated: "$list($bindings[device_id = $of.device_id and gated and runnable and $not(stop or safe_state)])" }
  - { when: "$gated != []", open_session: $of, may_fail_with: [MHS.LIMIT.CONNECTION_LIMIT], as: session }
  - when: $exists($session.session_id)
    call: mhs.session.close
    params: { session_id: $session.session_id }

gives: $list($gated[$not($exists($session.granted)) or $covers($list($session.granted.capability_id), capability_id)])
