# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-071
name: a driver's exception fails the command and is not quoted, and its Busy refuses it
about: runtime
level: CL2
group: OP
sends: actuation
spec_ref: [CORE-071]
required: false

steps:
  - use: usable_probe
  - let: { command: { to: $probe, input: $probe.input, command_id: $ulid() } }
  - inject: { fault: busy, to: $probe }
    steps:
      - { command: $command, as: refusal }
      - { use: device_was_able, with: { receipt: $refusal } }
  # What becomes of a command that is accepted, and then meets Busy, is left open (CORE-102).
  - needs:
      an endpoint that hears its driver before it answers: $not($refusal.status in ['accepted', 'running'])
  - assert:
      Busy is a refusal: $refusal.status = 'rejected' and $step.refusal.mhs_code = 'MHS.DEVICE.BUSY'
  - inject: { fault: raise, to: $probe }
    steps:
      - { command: $command, as: answer }
      - { use: ended, with: { of: $probe, operation_id: $answer.operation_id }, when: "$answer.status in ['accepted', 'running']", as: ending }
  - let: { failure: $ending ?? $answer }

assertions:
  an exception is a failure of the shim, under the id that Busy left free: >-
    $failure.status = 'failed' and ($failure.error.mhs_code ?? null) = 'MHS.ADAPTER.SHIM_FAILED'
  # The type is the harness's own, which each language names in its way.
  its message gives the exception's type: $matches($failure.error.message ?? '', 'driver raised \\S*([A-Z]|error)')
  the receipt does not quote the exception: $not($contains($json($failure), 'the harness made this call raise'))

detail: "{{ $probe.capability_id }} was refused on Busy, and failed on an exception"

catches:
  Busy counts as a failure:
    subject: conveyor
    fails: Busy is a refusal
    rules:
      - { when: $response.result.error.mhs_code = 'MHS.DEVICE.BUSY', response: { result.status: failed } }
  an exception is swallowed:
    subject: conveyor
    fails: an exception is a failure of the shim, under the id that Busy left free
    rules:
      - { when: $response.result.status = 'failed', response: { result.status: completed, result.error: null } }
  the exception's text, which may hold a secret, is passed on:
    subject: conveyor
    fails: the receipt does not quote the exception
    rules:
      - { when: $response.result.status = 'failed', response: { result.error.message: the harness made this call raise } }
  the message says nothing of what went wrong:
    subject: conveyor
    fails: its message gives the exception's type
    rules:
      - { when: $response.result.status = 'failed', response: { result.error.message: driver raised an exception } }
