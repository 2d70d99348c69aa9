# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: driver_bindings
name: gives the bindings that the driver tests may run, and in words the others that they would
takes: []

steps:
  - let:
      own: $list($bindings[mode != 'replay' and $not(hook or hardware_led) and capability_id != 'cap.motion.estop.v1'])
      # No made-up input means anything to these, and a machine is re-enabled only after a stop.
      wants_fixture: >-
        $list($own[
          (input_source ?? '') != 'fixture'
          and ($covers(['cap.compute.*', 'cap.process.*', 'cap.world.restore.v1'], capability_id) or (hardware and reenable))
        ].(device_id & capability_id))
      fit: $list($own[$not(device_id & capability_id in $wants_fixture)])

gives:
  runnable: $list($fit[runnable and ($run.has_approvals or $not(hardware and gated))])
  others: >-
    $list($fit[$not(runnable) or ($not($run.has_approvals) and hardware and gated)].{
      'what': capability_id & ' of ' & device_id,
      'remedy': why_not_runnable ?? "pass the operator's approvals with --approvals"
    })
