# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: reset_changes
name: >-
  compares the fields of a device at `rest`, `running`, `stopped` and `after` the reset: the reset switches no output on.
  Gives, in words, the other fields that returned to their running values
takes: [of, readings]

steps:
  - let:
      # A reset may release the latch, clear a fault and reconnect (SAFE-042).
      changed: >-
        $list($changedFields($readings)[
          steady and stopped != null and $json(after) != $json(stopped)
          and $not($matches(name, 'latch|stop|halt|fault|error|alarm|connect|link|remote|online|ready'))
        ])
      returned: $list($changed[$json(after) = $json(running)])
      # An output is what a command switched and the stop switched back, a quantity that the stop zeroed, or a flag that says so.
      outputs: >-
        $list($changed[
          ($json(after) = $json(running) and ($json(stopped) = $json(rest) or ($json(stopped) = '0' and unit != '')))
          or $lowercase($json([stopped, after])) = '["off","on"]'
          or ($json([stopped, after]) = '[false,true]'
            and $matches(name, '(^|_)(on|enabled|energi[sz]ed|running|moving|heater|heating|emitting|pumping|shaking)$'))
        ])
      # Where the fixtures give the safe state, they alone say what must stay off.
      restarted: "$of.safe_values = {} ? $outputs : []"
  - for_each: $restarted
    may_be_empty: true
    each: field
    label: "{{ $field.at }} is {{ $json($field.stopped) }} after the stop and {{ $json($field.after) }} after the reset"
    steps:
      - assert:
          the reset switches nothing on: $field.after = $field.stopped

gives: $list($returned.(at & ' from ' & $json(stopped) & ' to ' & $json(after)))
