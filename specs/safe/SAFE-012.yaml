# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-012
name: an interlock that cannot be read blocks actuation
about: runtime
level: CL3
group: SAFE
sends: refusable
spec_ref: [SAFE-012]
required:
  an interlock gates actuation: $interlocks != []
  the run is in-process: $run.in_process

needs:
  an interlock that gates actuation: { some: $interlocks }
  the harness, to make an interlock unreadable:
    that: $run.in_process
    remedy: run the driver in-process with --package or --factory

steps:
  - { use: interlock_blocks, with: { unreadable: true } }

detail: "refused while unknown: {{ $interlocks.(id & ' against ' & target.capability_id) }}"
mhs_code: MHS.SAFETY.INTERLOCK_OPEN

catches:
  an unreadable door lets commands through:
    subject: conveyor
    fails: the receipt is a refusal
    really: { "safety.interlocks[0].required_for": null }
