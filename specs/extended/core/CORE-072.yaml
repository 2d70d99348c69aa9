# yaml-language-server: $schema=../../schemas/spec.schema.json
id: CORE-072
name: a command that waits behind another does not run after an e-stop
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-072, CORE-075]
required: false

steps:
  - { use: latching_simulators, as: simulators }
  - { use: slow_commands, as: slow }
  - pick: >-
      $slow[
        to.device_id in $list($simulators.device_id) and $not(to.gated or to.hook)
        and (to.declared.constraints.concurrency ?? null) != 'exclusive'
      ]
    as: command
    needs: a slow command on a simulator, behind which another may wait
  - { use: under_way, with: { command: $command }, as: running }
  - { start: { command: $command }, as: waiting }
  - wait: 50
  - { use: endpoint_time, as: due }
  - estop: $command.to
  - { await: $waiting, as: answer }
  - when: $answer.status != 'rejected'
    use: interrupted
    with: { of: $command.to, operation_id: $answer.operation_id, due: $due }
    as: ending
  - let: { final: $ending ?? $answer }
  - needs:
      a device that lets a second command wait: ($final.error.mhs_code ?? null) != 'MHS.DEVICE.BUSY'

assertions:
  the waiting command is not carried out: >-
    $final.status = 'cancelled' or ($final.error.mhs_code ?? null) = 'MHS.SAFETY.ESTOP_ENGAGED'

detail: the second {{ $command.to.capability_id }} ended as {{ $final.status }}

catches:
  the queue is worked off after the stop:
    subject:
      reference: bench
      manifest:
        capabilities['cap.actuation.pump.v1'].constraints.concurrency: serialized
        capabilities['cap.actuation.pump.v1'].exclusive: null
    fails: the waiting command is not carried out
    rules:
      - on: mhs.command
        when: $response.result.error.mhs_code = 'MHS.SAFETY.ESTOP_ENGAGED'
        response: { result.error.mhs_code: MHS.OUTCOME.TIMEOUT }
