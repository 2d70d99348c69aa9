# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TEVID-104
name: the receipts of an e-stop and of a reset come with their links, and state the mode
about: runtime
level: CL4
group: SAFE
sends: estop
spec_ref: [EVID-014, MODE-004]
required: false

steps:
  - { use: stoppable_devices, with: { must_latch: false }, as: stoppable }
  - { pick: $stoppable, as: target }
  - finally:
      - { use: recovered, with: { of: $target } }
  - { estop: $target, as: stop }
  - { reset: $target, may_fail_with: [MHS.AUTH.*], as: reset }
  - { when: $step.reset.outcome = 'completed', use: reenabled, with: { of: $target } }
  - for_each: $value([$stop, $reset])[(status ?? null) in ['completed', 'failed', 'rejected']]
    each: receipt
    label: "{{ $receipt.capability_id }}"
    steps:
      - use: in_chain
        with: { receipt: $receipt }
        as: link
        assert:
          it comes with the link that the log has: ($receipt.evidence ?? null) = $link
          it states the mode of the device: ($receipt.mode ?? null) = $target.mode

detail: "the stop is number {{ $stop.evidence.seq }} of the chain"

catches:
  a stop is answered before it is logged:
    subject: conveyor
    fails: it comes with the link that the log has
    rules:
      - { on: mhs.safety.estop, response: { result.evidence: null } }
  a reset has no link:
    subject: conveyor
    fails: it comes with the link that the log has
    rules:
      - { on: mhs.safety.reset, response: { result.evidence: null } }
  a stop, which needs no mode, is receipted under a fixed one:
    subject: conveyor
    fails: it states the mode of the device
    rules:
      - { on: mhs.safety.estop, response: { result.mode: hardware } }
