# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: FID-033
name: a hybrid device whose driver fails stays hybrid, and does not carry on with its model alone
level: CL2
group: SAFE
sends: actuation
spec_ref: [FID-033]
required: false

let:
  led?: >-
    $bindings[
      mode = 'hybrid' and eligible and $exists(input) and ($lookup(device.fidelity.authority, resource) ?? null) = 'model'
    ][0]

needs:
  a hybrid device with a binding on a resource whose authority is the model: $exists($led)

steps:
  - inject: { fault: raise, to: $led }
    steps:
      - { command: { to: $led, input: $led.input }, as: receipt }
      - { call: mhs.devices.get, to: $led, as: manifest }
      - { call: mhs.safety.status, to: $led, as: status }
  - needs:
      a command that gets as far as the driver:
        that: $step.receipt.bridge_calls != []
        remedy: arm the device and close its interlocks

assertions:
  the command is not reported as done: $receipt.status != 'completed'
  the receipt, the manifest and the status all say hybrid: >-
    [$receipt.mode, $manifest.mode, $status.mode] = ['hybrid', 'hybrid', 'hybrid']

detail: "the command ended as {{ $receipt.status }}, and the device stayed hybrid"

catches:
  the model answers for the hardware:
    subject: &hybrid
      reference: conveyor
      allow_actuation: true
      manifest: { mode: hybrid, fidelity.authority: { workcell: model, belt: model, diverter: model } }
    fails: the command is not reported as done
    rules:
      - when: $response.result.status = 'failed'
        response: { result.status: completed, result.error: null }
  it becomes a simulator when the hardware is lost:
    subject: *hybrid
    fails: the receipt, the manifest and the status all say hybrid
    rules:
      - when: $request.method = 'mhs.devices.get' and 'mhs.command' in $list($history.request.method)
        response: { result.mode: simulated }
