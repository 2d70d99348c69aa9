# yaml-language-server: $schema=../schemas/spec.schema.json
id: CON-031
name: no hardware was actuated without --allow-actuation (a check of the run)
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [CON-031]
required: true
after: all

let:
  guarded: >-
    $run.allow_actuation ? [] : $list($run.journal[hardware and effect != 'cancel'])
  reads: $list($bindings[catalogued and verb = 'read'].capability_id)
  commands: $list($guarded[withheld = null and $not(capability_id in $reads)])

steps:
  - assert:
      hardware refused every command that it was sent:
        none: >-
          $commands[$not(replayed or outcome in ['rejected', 'error'])].{ 'test': test, 'sent': capability_id }
      none reached a hardware driver:
        when: $not($run.allow_actuation)
        none: >-
          $run.bridge_calls[hardware and effectful].{ 'test': test ?? null, 'sent': capability_id ?? method }
  - needs:
      a record of what reached each hardware driver:
        none: $bindings[$run.gate_shut and hardware and device_id in $run.uninstrumented]
        remedy: let the harness wrap the bridge's methods; do not freeze it
  - when: $exists($guarded[withheld != null])
    note: "withheld: {{ $distinct($list($guarded[withheld != null].(method & ' of ' & test))) }}"

detail: >-
  {{ $run.allow_actuation ? 'the operator allowed actuation'
  : $run.gate_shut ? 'the gate was shut, and no hardware was actuated' : 'no device is hardware or hybrid' }}

unprovable: it judges what the other tests of a run have sent, and sends nothing itself
