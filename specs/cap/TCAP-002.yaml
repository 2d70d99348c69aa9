# yaml-language-server: $schema=../schemas/spec.schema.json
id: TCAP-002
name: every class is bound to a kind of resource that it accepts (advisory)
about: driver
level: CL0
group: base
sends: nothing
spec_ref: ["MHS-003 §3 resource_kinds, MHS.CAPABILITY.KIND_MISMATCH (no numbered requirement)"]
required: false

assertions:
  no class is bound to the wrong kind:
    none: >-
      $bindings[
        catalogued
        and $not('*' in class.resource_kinds or resource_kind in class.resource_kinds)
        and $not(resource_kind in $list(class.resource_kinds.$kindsLike($)))
      ].(capability_id & ' on ' & resource)
    mhs_code: MHS.CAPABILITY.KIND_MISMATCH

detail: "{{ $count($bindings[catalogued]) }} catalogued binding(s) are on a resource of the right kind"

catches:
  a simulated world calls itself a balance:
    subject: conveyor
    fails: no class is bound to the wrong kind
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].resources['workcell'].kind": instrument.balance }
