# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: seed_command
name: gives a command to a binding of cap.world.seed.v1 or cap.world.reset.v1, with this seed or with none (null); skips if it may not be sent
takes: [seeder, seed]

steps:
  - needs:
      a valid input for it:
        that: $seeder.runnable
        remedy: "{{ $seeder.why_not_runnable }}"
  - let:
      input: "$seed = null ? $unset($seeder.input, 'seed') : $set($seeder.input, 'seed', $seed)"
      limit: $seeder.limits.seed ?? {}
  - when: $seed != null
    needs:
      a binding that takes any small seed: >-
        $checkValue($seeder.merged_schema, $input).valid
        and $seed >= ($limit.min ?? $seed) and $seed <= ($limit.max ?? $seed) and $seed in ($limit.allowed ?? [$seed])
  - when: $seeder.gated
    permit: { to: $seeder, input: $input }
    may_fail_with: [MHS.SAFETY.APPROVAL_REQUIRED, MHS.AUTH.FORBIDDEN]
    as: permit
  - needs:
      a permit to set the seed:
        that: $not($seeder.gated) or $exists($permit.permit_id)
        remedy: pass approvals that the endpoint accepts with --approvals

gives: { to: $seeder, input: $input, permit_id?: $permit.permit_id }
