# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-006
name: a deprecated class can still be called, under the same schema
about: runtime
level: CL2
group: OP
sends: refusable
spec_ref: [CAP-006]
required: false

steps:
  - { use: extension_documents, with: { of: $bindings }, as: documents }
  - let: { retiring: "$list($documents[(status ?? 'stable') = 'deprecated'].capability_id)" }
  # A deprecated stop is left to the tests of the e-stop.
  - pick_all: >-
      $bindings[
        (deprecated or capability_id in $retiring) and runnable and $not(gated or stop or safe_state)
        and ((catalogued and verb = 'read') or mode = 'simulated')
      ]
    as: deprecated
    needs: a binding of a deprecated class that reads, or acts on a simulation
  - for_each: $deprecated
    each: binding
    label: "{{ $binding.capability_id }}"
    steps:
      - { use: drift_of, with: { binding: $binding }, as: drifts }
      - let:
          # The catalogue's example of a read names a field that this world may lack.
          asks_for_all: $binding.verb = 'read' and $binding.catalogued and $binding.input_source != 'fixture'
          input: "$asks_for_all and $checkValue($binding.merged_schema, {}).valid ? {} : $binding.input"
          command: { to: $binding, input: $input }
          surplus: $set($input, 'mhs_conformance_unknown', true)
          # In compatibility mode a binding that is wider than its class is served as it stands (CORE-160, CORE-161).
          faithful: $drifts = [] and $not($checkValue($binding.declared.input_schema ?? $binding.input_schema, $surplus).valid)
          # An extension may be open to further members, and still has a schema to break.
          invalid: "$faithful ? $surplus : $binding.catalogued ? null : $binding.spoiled ?? null"
      - if: $binding.catalogued and $binding.verb = 'read'
        then:
          - use: completed
            with: { command: $command }
            as: receipt
            assert:
              its output is still valid by the catalogue's schema:
                when: $faithful
                none: $checkValue($binding.class.output_schema, $receipt.output).errors
        else:
          - { use: unhindered, with: { command: $command } }
      - when: $invalid != null
        command: { to: $binding, input: $invalid }
        refusable: true
        as: answer
        assert:
          an input that its schema refuses is still refused: $step.answer.mhs_code = 'MHS.CAPABILITY.INPUT_INVALID'
      - when: $binding.catalogued and $not($faithful)
        untested: it declares a wider schema than its class, which CAP-016 and CAP-004 judge

detail: "{{ $count($deprecated) }} deprecated binding(s) still work"

catches:
  the class is listed, and has been switched off:
    subject: conveyor
    fails: the command completes
    rules:
      - when: $request.params.capability_id = 'cap.world.state.v1'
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
    fails: an input that its schema refuses is still refused
    rules:
      - when: $request.params.capability_id = 'cap.world.state.v1'
        request: { params.input: {} }
  nor is that of an extension which takes further members:
    subject:
      reference: bench
      device: 1
      manifest: { "capabilities['x-cap.mhs-run.slide.v1'].input_schema.additionalProperties": null }
    fails: an input that its schema refuses is still refused
    rules:
      - when: $request.params.capability_id = 'x-cap.mhs-run.slide.v1'
        request: { params.input: { position: 0 } }
  a deprecated action has been switched off:
    subject: conveyor
    fails: the command passes every check before that of the revision
    rules:
      - when: $request.params.capability_id = 'cap.world.snapshot.v1'
        request: { params.capability_id: cap.mhs-conformance.retired.v1 }
  so has a deprecated extension:
    subject: { reference: bench, device: 0, manifest: { "capabilities['x-cap.mhs-run.soak.v1']['x-mhs-class'].status": deprecated } }
    fails: the command passes every check before that of the revision
    rules:
      - when: $request.params.capability_id = 'x-cap.mhs-run.soak.v1'
        request: { params.capability_id: cap.mhs-conformance.retired.v1 }
