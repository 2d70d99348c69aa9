# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-110
name: a gated write needs a permit, which serves one patch, once
about: runtime
level: CL3
group: SAFE
sends: actuation
spec_ref: [CORE-022, CORE-020]
required: false

let:
  invalid: MHS.SAFETY.PERMIT_INVALID

steps:
  - pick: $bindings[capability_id = 'cap.device.configure.v1' and gated and mode != 'replay' and $not(safe_state)]
    as: gated
    needs: a writable resource that needs a permit
  - needs:
      two valid patches for it:
        that: $gated.runnable and $exists($gated.alternate)
        remedy: give cap.device.configure.v1 a valid input and an alternate in --fixtures
  - { use: approver_accepted, with: { of: $gated } }
  - use: write_refused
    with: { to: $gated, params: { patch: $gated.input }, code: [$invalid, MHS.SAFETY.APPROVAL_REQUIRED] }
  - { permit: { to: $gated, input: $gated.input }, as: permit }
  - let:
      bound: { resource_id: $gated.resource, patch: $gated.input, permit_id: $permit.permit_id }
  - { use: write_refused, with: { to: $gated, params: "$set($bound, 'patch', $gated.alternate)", code: $invalid } }
  - call: mhs.resource.write
    to: $gated
    params: $bound
    as: receipt
  - { use: device_was_able, with: { receipt: $receipt } }
  - needs:
      a device that is not busy: { that: $step.receipt.mhs_code != 'MHS.DEVICE.BUSY', remedy: run again when it is free }
  - assert:
      with its permit, the write is let through: $receipt.status != 'rejected'
      its receipt is of the configure class too: $receipt.capability_id = 'cap.device.configure.v1'
  - when: $receipt.status in ['accepted', 'running']
    use: ended
    with: { of: $gated, operation_id: $receipt.operation_id }
  - { use: write_refused, with: { to: $gated, params: $bound, code: $invalid } }

detail: "{{ $gated.resource }} was written only with its permit, and only once"

catches:
  a write goes round the permit:
    subject: bench
    fails: the write is rejected
    rules:
      - on: mhs.resource.write
        when: $not($exists($request.params.permit_id))
        send:
          - method: mhs.safety.permit
            params:
              session_id: $request.params.session_id
              device_id: $request.params.device_id
              capability_id: cap.device.configure.v1
              resource: lamp
              input_digest: >-
                $inputDigest({ 'capability_id': 'cap.device.configure.v1', 'resource': 'lamp' }, $request.params.patch)
              approvals: [{ principal: nobody, method: auto }]
        request: { params.permit_id: "$sent[0].result.permit_id" }
  a permit serves any patch:
    subject: bench
    fails: the write is rejected
    rules:
      - when: $exists($request.params.permit_id)
        request:
          params.patch: $history[request.method = 'mhs.safety.permit'][0].request.params.input
  a write cannot present a permit:
    subject: bench
    fails: with its permit, the write is let through
    rules:
      - on: mhs.resource.write
        request: { params.permit_id: null }
  a write that is carried out has a class of its own:
    subject: bench
    fails: its receipt is of the configure class too
    rules:
      - on: mhs.resource.write
        when: $response.result.status != 'rejected'
        response: { result.capability_id: cap.internal.write.v1 }
