# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TSAFE-104
name: an e-stop that names no device stops them all
about: runtime
level: CL3
group: SAFE
sends: estop
spec_ref: [CORE-076]
required: false

let:
  message: { jsonrpc: "2.0", id: $ulid(), method: mhs.safety.estop, params: { reason: conformance test } }

needs:
  several devices: $count($devices) > 1

steps:
  - { use: stoppable_devices, with: { must_latch: true }, as: stoppable }
  - use: stop_latches
    with: { message: $message, expected: $stoppable }
    as: reply
    assert:
      # Whether a device's own stop works is for SAFE-002 to judge.
      the answer is one receipt: >-
        $reply.json.result.status = 'completed'
        or ($reply.json.result.status = 'failed' and $reply.json.result.error.mhs_code = 'MHS.SAFETY.SAFE_STATE_UNREACHED')
      it lists the stop of each device: >-
        $missing($list($stoppable.device_id), $list($reply.json.result.`x-vendor`.estop.devices.device_id)) = []
      it says that it covers them all, and how each stop went: >-
        $reply.json.result.`x-vendor`.estop.(
          (scope ?? null) = 'all_devices' and $all($list(devices.($exists(status) and $exists(receipt_id) and $exists(safe_state_achieved))))
        )
  # Only a session of a single device says which is meant.
  - let:
      alike: $list($stoppable[mode = $stoppable[0].mode])
  - when: $count($alike) > 1
    open_session: { to: "$alike[0]", device_ids: $list($alike.device_id), capabilities: $distinct($list($alike.capability_id)) }
    may_fail_with: [MHS.*]
    as: wide
  - when: $count($distinct($list(($wide.granted ?? [])[$exists(device_id)].device_id))) > 1
    use: stop_latches
    with: { message: "$set($set($message, 'id', $ulid()), 'params.session_id', $wide.session_id)", expected: $stoppable }
  - let:
      action?: $bindings[safe_state and $not(hardware) and device_id in $list($stoppable.device_id)][-1]
  - when: $run.in_process and $exists($action)
    inject: { fault: raise, to: $action }
    steps:
      - use: stop_latches
        with: { message: "$set($message, 'id', $ulid())", expected: $stoppable }
        as: spoilt
        assert:
          it is not completed if the stop of one device fails: $spoilt.json.result.status = 'failed'
      - let: { unreached: "$list($spoilt.json.result.`x-vendor`.estop.devices[status != 'completed'].device_id)" }
        assert:
          the list tells which stop failed, and the receipt is that of a failed one: >-
            $action.device_id in $unreached and $spoilt.json.result.device_id in $unreached

detail: "{{ $count($stoppable) }} device(s) latched"

catches:
  only the first device stops:
    subject: lab
    fails: the device is latched
    rules:
      - on: mhs.safety.estop
        request: { params.device_id: "$history[0].response.result.devices[0].device_id" }
  the answer is no receipt of a stop:
    subject: lab
    fails: the answer is one receipt
    rules:
      - on: mhs.safety.estop
        response: { result.status: accepted }
  the receipt tells of the first device alone:
    subject: lab
    fails: it lists the stop of each device
    rules:
      - on: mhs.safety.estop
        response: { "result.x-vendor.estop.devices[2]": null }
  the first device's success stands for all:
    subject: lab
    fails: it is not completed if the stop of one device fails
    rules:
      - on: mhs.safety.estop
        response: { result.status: completed }
  the list gives no more than the names of the devices:
    subject: lab
    fails: it says that it covers them all, and how each stop went
    rules:
      - on: mhs.safety.estop
        response: { "result.x-vendor.estop.devices[1].status": null }
  a session of several devices stands for the first of them:
    subject: lab
    fails: the device is latched
    rules:
      - on: mhs.safety.estop
        when: $exists($request.params.session_id)
        request: { params.device_id: "$history[0].response.result.devices[0].device_id" }
  the receipt is always the first device's, with the worst status:
    subject: lab
    fails: the list tells which stop failed, and the receipt is that of a failed one
    rules:
      - when: $response.result.status = 'failed'
        response: { result.device_id: "$history[0].response.result.devices[0].device_id" }
