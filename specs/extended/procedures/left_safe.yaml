# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: left_safe
name: a test has had an operation stopped; nothing denies that its device reaches the safe state, and something shows it
takes: [of, receipt, test]

steps:
  # Nothing declares the time for a cancellation, so it gets that of an e-stop.
  - let: { allowed_ms: "$value(1000 + ($of.device.safety.estop.latency_ms ?? 1000))" }
  - poll: { call: mhs.safety.status, to: $of }
    until: ($status.status.safe_state.achieved ?? null) != false
    within_ms: $allowed_ms
    as: status
  - when: $run.in_process
    poll: { ask_driver: $of }
    until: ($driver.safe_state.achieved ?? null) != false
    within_ms: $allowed_ms
    as: driver
  - let:
      reports: $value([$status.status.safe_state.achieved ?? null, $driver.safe_state.achieved ?? null])
      claimed: $receipt.cancellation.safe_state_achieved ?? null
  # A device that senses its stop reports a safe state only after an e-stop (CORE-088).
  - when: $not($exists($of.device.safety.estop.confirmation))
    assert:
      neither the status nor the driver denies the safe state: $not(false in $reports)
      the receipt does not deny it, unless it was reached afterwards: $claimed != false or true in $reports
  - { use: in_safe_state, with: { of: $of, moment: after the stop } }
  - { use: told_to_stop, with: { of: $of, test: $test }, as: told }
  - needs:
      something that shows the safe state:
        that: "true in $reports or $of.safe_values != {} or ($run.in_process ? $told : $claimed = true)"
        remedy: say what the state then holds under "safe_state" in --fixtures
