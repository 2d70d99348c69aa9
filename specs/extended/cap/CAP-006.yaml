# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-006
name: a deprecated class can still be called, under the same schema
about: runtime
level: CL2
group: OP
sends: inert
spec_ref: [CAP-006]
required: false

let:
  # The other deprecated classes stop a device, or need a snapshot or an operation to act on.
  reads: $list($bindings[deprecated and verb = 'read' and runnable and $not(gated)])

needs:
  a binding of a deprecated read class: $count($reads) > 0

steps:
  # In compatibility mode a binding that is wider than its class is served as it stands (CORE-160, CORE-161).
  - for_each: $reads
    each: binding
    steps:
      - { use: drift_of, with: { binding: $binding }, as: drifts }
    gives: { binding: $binding, within_class: "$drifts = []" }
    as: compared
  - let:
      deprecated: >-
        $list($compared[within_class].binding[
          $not($checkValue(declared.input_schema ?? class.input_schema, $set(input, 'mhs_conformance_unknown', true)).valid)
        ])
  - needs:
      one that declares the schema of its class: $count($deprecated) > 0
  - for_each: $deprecated
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - { use: completed, with: { command: { to: $binding, input: $binding.input } }, as: receipt }
      - command: { to: $binding, input: "$set($binding.input, 'mhs_conformance_unknown', true)" }
        as: surplus
        assert:
          its output is still valid by the catalogue's schema: >-
            $checkValue($binding.class.output_schema, $receipt.output).errors = []
          an input that the catalogue's schema refuses is still refused: >-
            $step.surplus.mhs_code = 'MHS.CAPABILITY.INPUT_INVALID'

detail: "{{ $count($deprecated) }} deprecated binding(s) still work"

catches:
  the class is listed, and has been switched off:
    subject: conveyor
    fails: the command completes
    rules:
      - when: $request.method = 'mhs.command'
        request: { params.capability_id: cap.mhs-conformance.retired.v1 }
  its output has lost a member:
    subject: conveyor
    fails: its output is still valid by the catalogue's schema
    rules:
      - when: $request.method = 'mhs.command' and $response.result.status = 'completed'
        response: { result.output.state_hash: null }
  its input is no longer checked:
    subject: conveyor
    fails: an input that the catalogue's schema refuses is still refused
    rules:
      - when: $request.method = 'mhs.command'
        request: { params.input: {} }
