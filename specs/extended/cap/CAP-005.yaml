# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CAP-005
name: an experimental class is announced by its device and by hello
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [CAP-005]
required: false

steps:
  # The catalogue gives the status of a core class, and its own document that of an extension.
  - { use: extension_documents, with: { of: $bindings }, as: documents }
  - let:
      drafts: $list($documents[(status ?? 'stable') = 'experimental'].capability_id)
  - pick_all: $bindings[(catalogued and class.status = 'experimental') or capability_id in $drafts]
    as: experimental
    needs: a binding of an experimental class
  - { note: a manifest file does not show the features of hello, when: $not($exists($hello)) }

assertions:
  each is on a device with x-mhs-experimental:
    none: $experimental[(device.`x-mhs-experimental` ?? false) != true].capability_id
  hello has the feature:
    when: $exists($hello)
    that: $value('MHS.CAPABILITY.EXPERIMENTAL_PRESENT') in $hello.features

detail: "{{ $count($experimental) }} experimental binding(s) are announced"

catches:
  the device has no flag:
    subject: arm
    fails: each is on a device with x-mhs-experimental
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0]['x-mhs-experimental']": null }
  hello does not mention it:
    subject: arm
    fails: hello has the feature
    rules:
      - on: mhs.hello
        response: { result.features: [MHS.SAFETY.NOT_CERTIFIED] }
  an extension is experimental, and its device does not say so:
    subject:
      reference: bench
      device: 0
      manifest: { x-mhs-experimental: true, "capabilities['x-cap.mhs-run.soak.v1']['x-mhs-class'].status": experimental }
    fails: each is on a device with x-mhs-experimental
    rules:
      - on: mhs.devices.list
        response: { "result.devices[0]['x-mhs-experimental']": null }
