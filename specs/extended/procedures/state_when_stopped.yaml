# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: state_when_stopped
name: stops a binding's device and resets it; gives the hash that its resource had under the stop
takes: [of]

steps:
  - estop: $of
  - { read: $of, as: reading }
  - { use: recovered, with: { of: $of } }

gives: $step.reading.steady_hash
