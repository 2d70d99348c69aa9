# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-018
name: the revision is checked after limits, permit and interlocks, and a conflict spends no permit
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [SAFE-018, CORE-060, CORE-084, CORE-096]
required: false

steps:
  - when: $exists($bindings[gated and actuates and mode != 'replay' and $not(stop or safe_state or hook)])
    use: gated_binding
    as: gated
  # If there is no gated binding, or it has no limit or no interlock, another of a simulator stands in.
  - let:
      plain: >-
        $list($bindings[
          mode = 'simulated' and actuates and runnable and operator_required = [] and $not(gated or stop or safe_state or hook)
        ])
      limited?: "$append($exists($gated) ? [$gated] : [], $plain)[$exists($limitProbes($).probes[source = 'derived'])][0]"
      interlock?: >-
        $interlocks[$exists($gated) and device_id = $gated.device_id and $covers(declared.required_for, $gated.capability_id)][0]
      openable: "$run.in_process ? $interlocks : $run.hooked_interlocks"
      other?: $openable[target in $plain][0]
  - needs:
      a binding that needs a permit, or a simulator with a limit or an interlock that can be opened: >-
        $exists($gated) or $exists($limited) or $exists($other)
  - if: $exists($limited)
    then:
      - use: stale
        with: { command: { to: $limited, input: "$limitProbes($limited).probes[source = 'derived'][0].input" } }
        as: outside
      - { use: refused, with: { command: $outside, codes: [MHS.SAFETY.ENVELOPE_VIOLATION, MHS.CAPABILITY.INPUT_INVALID] } }

  - if: $exists($gated)
    then:
      - { use: stale, with: { command: { to: $gated, input: $gated.input } }, as: outdated }
      - use: refused
        with: { command: $outdated, codes: [MHS.SAFETY.PERMIT_INVALID, MHS.SAFETY.APPROVAL_REQUIRED] }
      - { permit: { to: $gated, input: $gated.input }, as: permit }
      - let: { allowed: "$set($outdated, 'permit_id', $permit.permit_id)" }
      - when: $run.in_process and $exists($interlock)
        inject: { fault: interlock_open, interlock: $interlock }
        steps:
          - { use: refused_by_interlock, with: { command: $allowed } }
      - { use: unhindered, with: { command: $allowed } }
      - { use: completed, with: { command: "$unset($allowed, 'expected_revision')" } }

  # A hook really opens the interlock, which may latch the device, so it comes last.
  - if: $exists($other) and $not($run.in_process and $exists($interlock))
    then:
      - { use: stale, with: { command: { to: $other.target, input: $other.target.input } }, as: blocked }
      - inject: { fault: interlock_open, interlock: $other }
        steps:
          - { use: refused_by_interlock, with: { command: $blocked } }

detail: >-
  {{ $exists($gated) ? $gated.capability_id & ' ran on a permit that had met a revision conflict'
  : 'no binding needs a permit; a limit or an interlock answered before the revision' }}

catches:
  the revision answers before the permit:
    subject: conveyor
    fails: it gives the right reason
    rules:
      - when: $exists($request.params.expected_revision) and $request.params.input.outlet in ['main', 'divert']
        request: { params.capability_id: cap.world.step.v1, params.resource: workcell, params.input: { ticks: 1 } }
  a conflict burns the permit:
    subject: conveyor
    fails: the command completes
    rules:
      - when: >-
          $request.method = 'mhs.command' and $not($exists($request.params.expected_revision))
          and 'MHS.CONFLICT.REVISION' in $list($history.(response.result.error.mhs_code ?? null))
        send:
          - { method: mhs.command, params: "$set($request.params, 'command_id', $ulid())" }
  the revision answers before the door:
    subject: conveyor
    fails: it gives the right reason
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN'
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
  the revision answers before a door that gates only what needs no permit:
    subject: { reference: conveyor, manifest: { "safety.interlocks[0].required_for": [x-cap.mhs-reference.start.v1] } }
    fails: it gives the right reason
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN'
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
  over the wire, the revision answers before the door:
    subject: { reference: bench, test_profile: true, transport: http }
    fails: it gives the right reason
    rules:
      - when: $response.result.error.mhs_code = 'MHS.SAFETY.INTERLOCK_OPEN'
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
  the revision answers before a limit, and nothing needs a permit:
    subject: arm
    fails: it gives the right reason
    rules:
      - when: $response.result.error.mhs_code in ['MHS.SAFETY.ENVELOPE_VIOLATION', 'MHS.CAPABILITY.INPUT_INVALID']
        response: { result.error.mhs_code: MHS.CONFLICT.REVISION }
