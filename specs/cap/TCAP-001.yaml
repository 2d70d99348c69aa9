# yaml-language-server: $schema=../schemas/spec.schema.json
id: TCAP-001
name: a command's output is valid by its output schema
about: driver
level: CL2
group: OP
sends: actuation
spec_ref: ["MHS-003 §3 output_schema, appendix B MHS.CAPABILITY.OUTPUT_INVALID (no numbered requirement)"]
required:
  there is a probe: $exists($probe)

steps:
  - use: usable_probe
  - { use: carried_out, with: { command: { to: $probe, input: $probe.input } }, as: receipt }
  - let:
      output: $receipt.output ?? null
      checked: $checkValue($probe.output_schema, $output)
  - needs:
      an output schema that can be used:
        that: $not($exists($checked.unusable))
        remedy: "mend the output_schema of {{ $probe.capability_id }}: {{ $checked.unusable }}"

assertions:
  the output is valid by the binding's schema:
    none: $checked.errors
    mhs_code: MHS.CAPABILITY.OUTPUT_INVALID
  it is not empty, as the class requires output:
    when: $count($probe.class.output_schema.required ?? []) > 0
    that: $output != null and $count($keys($output)) > 0
    mhs_code: MHS.CAPABILITY.OUTPUT_INVALID
  it is valid by the class's schema too:
    when: $probe.catalogued
    that: $checkValue($probe.class.output_schema, $output).valid
    else: note

detail: "the output of {{ $probe.capability_id }} is valid"

catches:
  a field has the wrong type:
    subject: conveyor
    fails: the output is valid by the binding's schema
    rules:
      - on: mhs.command
        response: { result.output.tick: ten }
  a loose schema excuses an empty output:
    subject: conveyor
    fails: it is not empty, as the class requires output
    rules:
      - on: mhs.devices.list
        response:
          result.devices[0].capabilities['cap.world.step.v1'].output_schema: { type: object }
      - on: mhs.command
        response: { result.output: {} }
