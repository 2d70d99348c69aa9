# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: read_back
name: >-
  sends one input, and gives the `fields` of the output and the state that should show it. Each is `promised` by the class
  or the schema, or else only has the name
takes: [to, input]

steps:
  - let:
      # The inputs that a class sets as they are, and what else the value is called.
      targets:
        cap.motion.joint_position.v1: { joint_positions: [] }
        cap.motion.cartesian_pose.v1: { position: [] }
        cap.thermal.setpoint.v1: { target_temperature: [setpoint] }
        cap.optics.set_power.v1: { power: [set_power] }
        cap.optics.shutter.v1: { state: [] }
        cap.actuation.valve.v1: { position: [] }
      # Those that only its output repeats.
      reported:
        cap.motion.joint_velocity.v1: { joint_velocities: [] }
        cap.motion.joint_torque.v1: { joint_torques: [] }
        cap.fluid.aspirate.v1: { volume: [aspirated_volume] }
        cap.fluid.dispense.v1: { volume: [dispensed_volume] }
        cap.fluid.transfer.v1: { volume: [transferred_volume] }
        cap.imaging.illumination.v1: { intensity: [] }
        cap.world.seed.v1: { seed: [] }
        cap.actuation.gpio.v1: { pin: [], value: [] }
      taken: $lookup($targets, $to.capability_id) ?? {}
      said: $lookup($reported, $to.capability_id) ?? $taken
      # In a patch or an extension, any field may be a setting.
      is_free: $to.capability_id = 'cap.device.configure.v1' or $not($to.catalogued)
      for_state: $sift($input, function($item, $key) { $is_free or $key in $keys($taken) }) ?? {}
      for_output: $sift($input, function($item, $key) { $is_free or $key in $keys($said) }) ?? {}
  - { use: attempted, when: "$for_output != {}", with: { to: $to, input: $input }, as: sent }
  - let:
      output: $sent.receipt.output ?? {}
      # A move that says that it has not arrived, or that is in another frame, promises no reading.
      done: >-
        $value($sent.completed ?? false) and $not($exists($input.frame))
        and (($output.reached ?? true) = true or $to.capability_id = 'cap.thermal.setpoint.v1')
  - { use: state_fields, when: "$done and $for_state != {}", with: { of: $to }, as: first }
  - let:
      named: $counterparts($to, $for_state, $first.fields ?? [], $taken)
      promised: >-
        $list($named[
          resource = $to.resource and ($to.catalogued or writable)
          and (same_path or $matches(name, '^(tcp_|tool_|ee_|end_effector_)?pose_'))
        ].at)
      late: $list($named[at in $promised and off > 0.1].at)
  # A reading may lag, or ramp. One that is still changing after a second is not judged.
  - when: $late != []
    poll: { use: state_fields, with: { of: $to } }
    until: $all($list($counterparts($to, $for_state, $later.fields, $taken)[at in $late].(off <= 0.02)))
    within_ms: 1000
    as: later
  - let:
      in_state: "$late = [] ? $named : $counterparts($to, $for_state, $later.fields, $taken)"
      ramping: >-
        $list($in_state@$now.$named[at = $now.at and $now.off > 0.02 and $now.off < off].at)
      in_output: "$done ? $counterparts($to, $for_output, $outputFields($to, $output), $said) : []"
  - when: $ramping != []
    note: "{{ $join($ramping, ', ') }} was still on its way after a second"

gives:
  input: $input
  sent: $sent ?? null
  fields: >-
    $append(
      $list($in_state[$not(at in $ramping)].$merge([$, { 'promised': at in $promised, 'given': $input }])),
      $list($in_output.$merge([$, { 'promised': $to.catalogued, 'given': $input }]))
    )
