# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TCAP-101
name: an extension that says that it only reads leaves a simulation as it was
about: driver
level: CL2
group: OP
sends: actuation
spec_ref: [CAP-012]
required: false

steps:
  - let:
      extensions: $list($bindings[$not(catalogued) and runnable and stands_still])
  # A binding may leave its verb to its class document.
  - { use: extension_documents, with: { of: "$list($extensions[$not(hook or $exists(declared.verb))])" }, as: documents }
  - pick_all: $extensions[verb = 'read' or capability_id in $list($documents[(verb ?? '') = 'read'].capability_id)]
    as: reads
    needs: an extension with the verb read, on a simulation that only commands change
  - for_each: $reads
    each: binding
    label: "{{ $binding.capability_id }} on {{ $binding.resource }}"
    steps:
      - { use: undone_afterwards, with: { of: $binding } }
      - { use: state_at_rest, with: { of: $binding }, as: before }
      - { use: attempted, with: { to: $binding, input: $binding.input }, as: sent }
      # The rule is about calls that succeed, and a made-up input may name what the device lacks.
      - { when: $not($sent.completed), untested: "it ended as {{ $sent.ending }}", remedy: give it a valid input in --fixtures }
      - when: $sent.completed
        use: device_state
        with: { of: $binding }
        as: after
        assert:
          no resource changes: $after.device_hash = $before.device_hash
          the revision stays: $after.revision = $before.revision
          the receipt claims no new revision: $value($sent.receipt.state_revision_after ?? $before.revision) = $before.revision

detail: "{{ $count($reads) }} extension(s) that only read had no side effect"

catches:
  feeding the belt is declared a read:
    subject: &with_a_read
      reference: conveyor
      test_profile: true
      manifest: { "capabilities['x-cap.mhs-test.delay.v1'].verb": read }
    fails: no resource changes
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].verb": read }
  only its class document calls the feeding a read:
    subject: *with_a_read
    fails: no resource changes
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0].capabilities['x-cap.mhs-reference.feed.v1'].verb": null }
      - when: $request.params.ref = 'x-cap.mhs-reference.feed.v1'
        response: { result.schema.verb: read }
  every command of an extension counts as a change:
    subject: *with_a_read
    fails: the receipt claims no new revision
    rules:
      - on: mhs.command
        when: $response.result.status = 'completed'
        response: { result.state_revision_after: $response.result.state_revision_before + 1 }
