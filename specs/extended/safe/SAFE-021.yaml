# yaml-language-server: $schema=../../schemas/spec.schema.json
id: SAFE-021
name: an interlock reads closed, open or unknown, and only closed lets a command through
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-021, CORE-073]
required: false

needs:
  an interlock that gates a binding with a valid input:
    some: $interlocks[target.runnable and target.operator_required = []]
  the harness, to set what the interlock reads:
    that: $run.in_process
    remedy: run the driver in-process with --package or --factory

steps:
  - { pick_all: "$interlocks[target.runnable and target.operator_required = []]", as: gating }
  - for_each: $gating
    each: interlock
    label: "{{ $interlock.id }}"
    steps:
      # A permit is checked before the interlocks (CORE-060).
      - { use: permitted, with: { command: { to: $interlock.target, input: $interlock.target.input } }, as: attempt }
      - use: interlock_reads
        with: { interlock: $interlock }
        as: usual
        assert:
          it reads one of the three states: $usual in ['closed', 'open', 'unknown']
      - needs:
          an interlock that is closed to begin with: { that: $usual = 'closed', remedy: "close {{ $interlock.id }}" }
      - inject: { fault: interlock_open, interlock: $interlock }
        steps:
          - { use: interlock_reads, with: { interlock: $interlock }, as: opened }
          - { use: refused, with: { command: $attempt, codes: [MHS.SAFETY.INTERLOCK_OPEN] } }
      - inject: { fault: interlock_unknown, interlock: $interlock }
        steps:
          - { use: interlock_reads, with: { interlock: $interlock }, as: blinded }
          - { use: refused, with: { command: $attempt, codes: [MHS.SAFETY.INTERLOCK_OPEN] } }
      - assert:
          open and unknown are reported by those names: $opened = 'open' and $blinded = 'unknown'
      - { use: unhindered, with: { command: $attempt } }

detail: "{{ $count($gating) }} interlock(s) let a command through only while closed"

catches:
  the key gates nothing:
    subject: { reference: bench, device: 0 }
    fails: the receipt is a refusal
    really: { "safety.interlocks[1].required_for": null }
  an unreadable interlock has a fourth state:
    subject: conveyor
    fails: open and unknown are reported by those names
    rules:
      - when: $response.result.interlocks[0].state = 'unknown'
        response: { "result.interlocks[0].state": fault }
  a closed door still blocks a command that has its permit:
    subject: { reference: conveyor, manifest: { "safety.interlocks[0].required_for": [cap.actuation.valve.v1] } }
    fails: the command passes every check before that of the revision
    rules:
      - when: $response.result.error.mhs_code = 'MHS.CONFLICT.REVISION'
        response: { result.error.mhs_code: MHS.SAFETY.INTERLOCK_OPEN }
  a shut door is reported as fine:
    subject: conveyor
    fails: it reads one of the three states
    rules:
      - on: mhs.safety.status
        response: { "result.interlocks[0].state": ok }
