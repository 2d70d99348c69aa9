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
  # Asserted before the export, which this caller may be refused.
  - pick_all: $value([$stop, $reset])[(status ?? null) in ['completed', 'failed', 'rejected']]
    as: receipts
    assert:
      each comes with a link:
        none: $receipts[$not($exists(evidence.digest))].capability_id
      each states the mode of the device:
        none: $receipts[(mode ?? null) != $target.mode].capability_id
  - for_each: $receipts
    each: receipt
    label: "{{ $receipt.capability_id }}"
    steps:
      - use: in_chain
        with: { receipt: $receipt }
        as: link
        assert:
          it comes with the link that the log has: $receipt.evidence = $link

detail: "the stop is number {{ $stop.evidence.seq }} of the chain"

catches:
  a stop is answered before it is logged:
    subject: conveyor
    fails: each comes with a link
    rules:
      - { on: mhs.safety.estop, response: { result.evidence: null } }
  a reset has no link:
    subject: conveyor
    fails: each comes with a link
    rules:
      - { on: mhs.safety.reset, response: { result.evidence: null } }
  a stop, which needs no mode, is receipted under a fixed one:
    subject: conveyor
    fails: each states the mode of the device
    rules:
      - { on: mhs.safety.estop, response: { result.mode: hardware } }
  the link of a stop is made up:
    subject: conveyor
    fails: it comes with the link that the log has
    rules:
      - { on: mhs.safety.estop, response: { result.evidence.digest: $digest('elsewhere') } }
