# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TDRV-101
name: every binding runs, its output fits its schema, and a read changes nothing
about: driver
level: CL2
group: OP
sends: actuation
last: true
spec_ref: [CORE-071, DRV-011, CAP-012]
required: false

steps:
  - { use: driver_bindings, as: found }
  - for_each: $found.others
    may_be_empty: true
    each: other
    steps:
      - { untested: "{{ $other.what }} was not run", remedy: "{{ $other.remedy }}" }
  # What halts a device comes after what needs it running, and the re-enable after that.
  - pick_all: "$found.runnable^(reenable ? 2 : (stop or safe_state) ? 1 : 0)"
    as: chosen
    needs: a binding that may be run
  - for_each: $chosen
    each: binding
    label: "{{ $binding.device_id }}: {{ $binding.capability_id }} with {{ $json($binding.input) }}"
    steps:
      - let: { looks: $not($binding.actuates or $binding.hardware) }
      - { use: state_fields, when: $looks, with: { of: $binding }, as: before }
      - { use: attempted, with: { to: $binding, input: $binding.input }, as: sent }
      - let:
          output: $sent.receipt.output ?? {}
          raised: $sent.code = 'MHS.ADAPTER.SHIM_FAILED'
          # The device may object to a made-up input, or to a call in the state that it is in, and the driver must let that through.
          input_is_sound: $binding.input_source = 'fixture' or $binding.input = {}
          must_always_work: $binding.stop or $binding.safe_state
          lacks_something: $matches($sent.ending, '(Key|Index|NotImplemented)Error')
          # An action without input, such as a start, may well say "not now" with a ValueError.
          is_bare_action: $binding.actuates and $binding.input = {}
          mishandles_a_value: $matches($sent.ending, '(Value|Range|Overflow|Decode|Syntax)Error') and $not($is_bare_action)
          is_own_fault: $sent.slip or ($input_is_sound and ($must_always_work or $lacks_something or $mishandles_a_value))
        assert:
          the driver raises no exception of its own: { when: $raised and $is_own_fault, that: $sent.ending = 'completed' }
          the endpoint can use its output: $sent.code != 'MHS.CAPABILITY.OUTPUT_INVALID' or $sent.ending = 'completed'
      - if: $sent.completed
        then:
          - { use: changed_since, when: $looks, with: { of: $binding, before: $before }, as: changed }
          - let:
              checked: $checkValue($binding.output_schema, $output)
              declared: $keys($binding.output_schema.properties ?? {})
              denials: $list($outputFields($binding, $output)[$binding.actuates and path in ['ok', 'success'] and $json(value) = 'false'])
              # An extension's own `success` may be a finding, such as whether a simulated task is solved yet.
              findings: "$not($binding.catalogued) and 'success' in $declared ? ['success'] : []"
            assert:
              its output fits its schema: { when: $not($exists($checked.unusable)), none: $checked.errors }
              its output is not wrapped together with the state:
                when: $not('output' in $declared) and 'state' in $keys($output)
                that: $type($output.output ?? null) != 'object'
              it reports no failure through its output: { none: "$denials[$not(path in $findings)].at" }
              a success that it declares is not false, as it is if it hides a failure: { none: "$denials[path in $findings].at", else: warn }
              a read changes nothing: { when: $looks, none: $changed }
        else:
          - untested: "it ended as {{ $sent.ending }}"
            remedy: give it a valid input in --fixtures that the device takes as it starts

detail: "{{ $count($chosen) }} binding(s) completed"

catches:
  an action other than the probe has a typo:
    subject: conveyor
    fails: the driver raises no exception of its own
    rules:
      - on: mhs.command
        when: &feed $request.params.capability_id = 'x-cap.mhs-reference.feed.v1'
        response:
          result.status: failed
          result.error: { mhs_code: MHS.ADAPTER.SHIM_FAILED, message: driver raised AttributeError }
  an action returns what its endpoint refuses to pass on:
    subject: conveyor
    fails: the endpoint can use its output
    really: { "capabilities['x-cap.mhs-reference.feed.v1'].output_schema.properties.parts_queued.type": string }
  an action returns a number as text:
    subject: conveyor
    fails: its output fits its schema
    rules:
      - { on: mhs.command, when: *feed, response: { result.output.parts_queued: "1" } }
  an action hands on the vendor's failure as a result:
    subject: conveyor
    fails: it reports no failure through its output
    rules:
      - { on: mhs.command, when: *feed, response: { result.output.success: false } }
  it declares that result too:
    subject:
      reference: conveyor
      manifest: { "capabilities['x-cap.mhs-reference.feed.v1'].output_schema.properties.success": { type: boolean } }
    fails: a success that it declares is not false, as it is if it hides a failure
    rules:
      - { on: mhs.command, when: *feed, response: { result.output.success: false } }
  an action returns its output beside the state:
    subject: conveyor
    fails: its output is not wrapped together with the state
    rules:
      - { on: mhs.command, when: *feed, response: { result.output.output: { parts_queued: 1 }, result.output.state: {} } }
  a read feeds a part:
    subject: conveyor
    fails: a read changes nothing
    rules:
      - on: mhs.command
        when: $request.params.capability_id = 'cap.world.state.v1'
        send:
          - method: mhs.command
            params:
              session_id: $request.params.session_id
              capability_id: x-cap.mhs-reference.feed.v1
              input: { count: 1 }
              command_id: $ulid()
              deadline_ms: 5000
