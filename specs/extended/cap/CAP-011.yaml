# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: CAP-011
name: an extension class above R0 names a hazard
level: CL1
group: base
sends: nothing
spec_ref: [CAP-011]
required: false

steps:
  # The hazards of a core class are the catalogue's to list.
  - { use: class_documents, with: { of: "$list($bindings[$not(catalogued)])" }, as: documents }
  - let: { risky: "$list($documents[(risk_class ?? safety.risk_class ?? 'R0') != 'R0'])" }
  - needs:
      an extension class whose document gives a risk above R0: $count($risky) > 0

assertions:
  none has an empty list of hazards: $list($risky[$exists(hazards) and hazards = []].capability_id) = []
  # The format of a class document lets it leave the list out.
  each has a list of hazards:
    that: $list($risky[$not($exists(hazards))].capability_id) = []
    else: warn

detail: "{{ $count($risky) }} extension class(es) above R0 name their hazards"

catches:
  a moving belt has no hazards:
    subject: conveyor
    fails: none has an empty list of hazards
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.start.v1'
        response: { result.schema.hazards: [] }
  its hazards are left out:
    subject: conveyor
    fails: each has a list of hazards
    rules:
      - when: $request.params.ref = 'x-cap.mhs-reference.start.v1'
        response: { result.schema.hazards: null }
