# yaml-language-server: $schema=../schemas/spec.schema.json
id: CON-032
name: e-stops and resets went only to devices with a software stop (a check of the run)
about: runtime
level: CL0
group: base
sends: nothing
spec_ref: [CON-032]
required: true
after: all

let:
  sent: $list($run.journal[withheld = null and effect in ['estop', 'reset']])

assertions:
  none went to a device without a software stop:
    none: $sent[$not(estop_kind in ['software', 'both'])].(test & ' to ' & device_id)

detail: >-
  {{ $count($sent[effect = 'estop']) }} e-stop(s) and {{ $count($sent[effect = 'reset']) }} reset(s)
  were sent, all to software stops

unprovable: it judges what the run has sent, which no endpoint can change
