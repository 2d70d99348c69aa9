# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: sequence_of
name: what the sequence numbers of one subscription's events show, counted from `first`
takes: [events, first]

steps:
  # A control event may have its members beside `stream` or in its payload.
  - let:
      control: $list($events[stream = 'control'].$merge([payload ?? {}, $]))
      gaps: $list($control[(type ?? '') = 'gap'])
      numbers: $list($events.$number(seq))
      delivered: $missing($numbers, $list($gaps.$number(seq)))
      announced: $list($gaps.([$number(from)..$number(to)]))

gives:
  control: $control
  gaps: $gaps
  delivered: $delivered
  announced: $announced
  rises: $numbers = $list($sort($distinct($numbers)))
  unexplained: $missing([$number($first)..$max($append($numbers, $number($first) - 1))], $append($numbers, $announced))
