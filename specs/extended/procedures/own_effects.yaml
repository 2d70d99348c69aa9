# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: own_effects
name: gives those effects of a class document that are not in the core vocabulary
takes: [document]

steps:
  - let:
      core:
        - motion.joint
        - motion.cartesian
        - motion.mobile
        - manipulation.grasp
        - manipulation.release
        - material.transfer
        - material.move
        - consumable.use
        - energy.emission
        - energy.heating
        - energy.cooling
        - sample.state_change
        - measurement.capture
        - simulation.advance
        - configuration.write
        - computation.execute
        - safety.estop
        - safety.reset
        # The standard's table lacks these two, which its catalogue and PROTO-037 use.
        - state.write
        - none

gives: $missing($document.effects ?? [], $core)
