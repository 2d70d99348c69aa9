# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-006
name: a deprecated class can still be called, under the same schema
about: runtime
level: CL2
group: OP
sends: inert
spec_ref: [CAP-006]
required: false

steps:
  # The other deprecated classes stop a device, or need a snapshot or an operation to act on.
  - pick_all: $bindings[deprecated and verb = 'read' and runnable and $not(gated)]
    as: reads
    needs: a binding of a deprecated read class
  # In compatibility mode a binding that is wider than its class is served as it stands (CORE-160, CORE-161).
  - for_each: $reads
    each: binding
    steps:
      - { use: drift_of, with: { binding: $binding }, as: drifts }
    gives: { binding: $binding, within_class: "$drifts = []" }
    as: compared
  - pick_all: >-
      $compared[within_class].binding[
        $not($checkValue(declared.input_schema ?? class.input_schema, $set(input, 'mhs_conformance_unknown', true)).valid)
      ]
    as: deprecated
    needs: one that declares the schema of its class
  - for_each: $deprecated
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - { use: completed, with: { command: { to: $binding, input: $binding.input } }, as: receipt }
      - command: { to: $binding, input: "$set($binding.input, 'mhs_conformance_unknown', true)" }
        as: surplus
        assert:
          its output is still valid by the catalogue's schema:
            none: $checkValue($binding.class.output_schema, $receipt.output).errors
          an input that the catalogue's schema refuses is still refused: >-
            $step.surplus.mhs_code = 'MHS.CAPABILITY.INPUT_INVALID'

detail: "{{ $count($deprecated) }} deprecated binding(s) still work"

catches:
  the class is listed, and has been switched off:
    subject: conveyor
    fails: the command completes
    rules:
      - on: mhs.command
        request: { params.capability_id: cap.mhs-conformance.retired.v1 }
  its output has lost a member:
    subject: conveyor
    fails: its output is still valid by the catalogue's schema
    rules:
      - on: mhs.command
        when: $response.result.status = 'completed'
        response: { result.output.state_hash: null }
  its input is no longer checked:
    subject: conveyor
    fails: an input that the catalogue's schema refuses is still refused
    rules:
      - on: mhs.command
        request: { params.input: {} }
