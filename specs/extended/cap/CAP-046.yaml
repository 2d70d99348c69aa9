# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-046
name: the document served for a core class agrees with the catalogue
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [CAP-046, CAP-010]
required: false

steps:
  - pick_all: $bindings[catalogued]
    as: core
    needs: a binding of a catalogued class
  - { use: class_documents, with: { of: $core }, as: documents }
  - for_each: $documents
    each: document
    label: "{{ $document.capability_id }}"
    steps:
      - { pick: "$core[capability_id = $document.capability_id]", as: binding }
      - let:
          entry: $classOf($document.capability_id)
          status: $document.status ?? 'stable'
          inputs: $keys($document.input_schema.properties ?? {})
          bounded: $list($keys($entry.limits)[$missing($keys($lookup($entry.limits, $)), ['reason']) != [] and $split($, '.')[0] in $inputs])
          limits: $document.limits ?? $document.safety.limits ?? {}
          # A binding may set constraints of its own, and the document may show those.
          lawful: $append([$entry.constraints], $list($core[capability_id = $document.capability_id].(declared.constraints ?? {})))
        assert:
          it has the catalogue's verb: $document.verb = $entry.verb
          it has the catalogue's status: "$value($status = 'active' ? 'stable' : $status) = $entry.status"
          it names the catalogue's replacement:
            when: $exists($entry.replaced_by)
            that: ($document.`x-mhs-replaced-by` ?? null) = $entry.replaced_by
          it has the catalogue's resource kinds: $sort($document.resource_kinds) = $sort($entry.resource_kinds)
          it has the catalogue's effects: $sort($document.effects) = $sort($entry.effects)
          it has the catalogue's modes: $sort($document.modes) = $sort($entry.modes)
          it has the catalogue's determinism: $document.determinism = $entry.determinism
          it has the catalogue's concurrency: $document.concurrency = $entry.concurrency
          its maximum duration is the catalogue's, or a binding's: >-
            $document.constraints.max_duration_ms in $list($lawful[$exists(max_duration_ms)].max_duration_ms)
          it is cancellable or not as the catalogue says, or a binding: >-
            $document.constraints.cancellable in $list($lawful[$exists(cancellable)].cancellable)
          its risk is at least the catalogue's: $document.risk_class >= $entry.risk_class
          it asks for a permit where the catalogue does:
            when: $entry.requires_permit
            that: $document.requires_permit
          # Unlike a binding, a document inherits nothing that it leaves out.
          its schemas require all that the catalogue's do:
            none: >-
              $append(
                $missing($entry.input_schema.required ?? [], $document.input_schema.required ?? []),
                $missing($entry.output_schema.required ?? [], $document.output_schema.required ?? [])
              )
          it keeps each limit of the catalogue's, on the inputs that it has:
            none: $missing($bounded, $keys($limits))
          each of those limits keeps both its ends:
            none: >-
              $filter($bounded, function($path) {(
                $own := $lookup($limits, $path) ?? null;
                $type($own) = 'object' and $count($missing($keys($lookup($entry.limits, $path)), $keys($own))[$ in ['min', 'max']]) > 0
              )})
      - for_each: [input_schema, output_schema]
        each: member
        steps:
          - let: { measured: "$list($numericFields($lookup($entry, $member))[units != []].path)" }
            assert:
              each quantity that it has keeps its unit:
                none: $numericFields($lookup($document, $member))[units = [] and path in $measured].path
      # PROTO-022 has the endpoint serve the schemas that it enforces, which a binding may narrow.
      - use: drift_of
        with: { binding: "$set($binding, 'declared', $document)" }
        as: drifts
        assert:
          its schemas and limits are the catalogue's, or narrower: { none: $drifts }

detail: "{{ $count($documents) }} core class document(s) agree with the catalogue; their prose, hazards and rate limits are not compared"

catches:
  an action is served as a read:
    subject: conveyor
    fails: it has the catalogue's verb
    rules:
      - when: $request.params.ref = 'cap.world.step.v1'
        response: { result.schema.verb: read }
  a deprecated class is served as stable:
    subject: conveyor
    fails: it has the catalogue's status
    rules:
      - when: $request.params.ref = 'cap.world.state.v1'
        response: { result.schema.status: stable }
  a deprecated class does not say what replaces it:
    subject: conveyor
    fails: it names the catalogue's replacement
    rules:
      - when: $request.params.ref = 'cap.world.state.v1'
        response: { "result.schema['x-mhs-replaced-by']": null }
  a volume is served without its unit:
    subject: lab
    fails: each quantity that it has keeps its unit
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { "result.schema.input_schema.properties.volume['x-mhs-unit']": null }
  the class gains a kind of resource:
    subject: conveyor
    fails: it has the catalogue's resource kinds
    rules:
      - when: $request.params.ref = 'cap.world.step.v1'
        response: { result.schema.resource_kinds: [world.sim, robot.arm] }
  a transfer is served as harmless:
    subject: lab
    fails: its risk is at least the catalogue's
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.risk_class: R0 }
  the class gains an input:
    subject: conveyor
    fails: its schemas and limits are the catalogue's, or narrower
    rules:
      - when: $request.params.ref = 'cap.world.step.v1'
        response: { result.schema.input_schema.properties.turbo: { type: boolean } }
  a transfer is served without its effects:
    subject: lab
    fails: it has the catalogue's effects
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.effects: null }
  a transfer is served for simulations only:
    subject: lab
    fails: it has the catalogue's modes
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.modes: [simulated] }
  a transfer is served as exact:
    subject: lab
    fails: it has the catalogue's determinism
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.determinism: exact }
  a transfer is served as shared:
    subject: lab
    fails: it has the catalogue's concurrency
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.concurrency: shared }
  a class that the catalogue gates is served as free:
    subject: { reference: arm, manifest: { "capabilities['cap.motion.home.v1']": { capability_id: cap.device.calibrate.v1, resource: arm } } }
    fails: it asks for a permit where the catalogue does
    rules:
      - when: $request.params.ref = 'cap.device.calibrate.v1'
        response: { result.schema.requires_permit: false }
  a transfer is served with a maximum duration that nobody declares:
    subject: lab
    fails: its maximum duration is the catalogue's, or a binding's
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.constraints.max_duration_ms: 86400000 }
  a reset is served as cancellable:
    subject: bench
    fails: it is cancellable or not as the catalogue says, or a binding
    rules:
      - when: $request.params.ref = 'cap.world.reset.v1'
        response: { result.schema.constraints.cancellable: true }
  a transfer is served with a schema that says nothing:
    subject: lab
    fails: its schemas require all that the catalogue's do
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.output_schema: { type: object } }
  a transfer is served without its limits:
    subject: lab
    fails: it keeps each limit of the catalogue's, on the inputs that it has
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.limits: null }
  the limit of a transfer is served without its maximum:
    subject: lab
    fails: each of those limits keeps both its ends
    rules:
      - when: $request.params.ref = 'cap.fluid.transfer.v1'
        response: { result.schema.limits.volume.max: null }
