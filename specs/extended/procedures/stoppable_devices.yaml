# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: stoppable_devices
name: a binding of each device, replays aside, whose e-stop can be sent and then undone; skips without one
takes: [must_latch]

steps:
  - pick_all: >-
      $bindings[
        position = 0 and mode != 'replay'
        and (device.safety.estop.kind ?? 'software') in ['software', 'both']
        and $not($exists(device.safety.estop.terminal))
        and ($not($must_latch) or (device.safety.estop.latching ?? false))
      ]
    as: stoppable
    needs: a software e-stop that is not terminal, and latches where the test is about the latch
  - needs:
      approvals for the permit that a re-enable needs:
        that: $run.has_approvals or $not($exists($bindings[reenable and gated and hardware]))
        remedy: pass the operator's approvals with --approvals
  # With an interlock open the reset is refused (CORE-080), and the test would leave the device latched.
  - for_each: $stoppable
    each: target
    steps:
      - { call: mhs.safety.status, to: $target, as: status }
      - let:
          guarding: $list(($target.device.safety.interlocks ?? [])[(reset_exempt ?? false) = false].id)
          open: $missing($guarding, $list($status.interlocks[state = 'closed'].id))
      - needs:
          interlocks that let the device be reset: { that: "$open = []", remedy: "close {{ $open }} of {{ $target.device_id }}" }

gives: $stoppable
