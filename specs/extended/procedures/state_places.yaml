# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: state_places
name: gives the paths of a state schema's `read_only` fields and of its writable `objects`, through combinators, lists and local references
takes: [schema]

steps:
  - let:
      descent: '(properties\.[A-Za-z_]\w*|items(\[0\])?|(all|any|one)Of\[\d+\]|then|else)\.'
      written: $leaves($schema)
      references: $list($written[$endsWith(path, '$ref') and $matches($json(value), '^"#(/[$\\w-]+)+"$')])
      # Each reference gets a copy of what it points to, three references deep.
      inlined: >-
        $reduce([1..3], function($leaves_so_far, $depth) {
          $distinct($append($leaves_so_far, $list($map($references, function($reference) {(
            $target := $replace($substringAfter($reference.value, '#/'), '/', '.') & '.';
            $list($leaves_so_far[$startsWith(path, $target)].{
              'path': $substringBefore($reference.path, '$ref') & $substringAfter(path, $target), 'value': value
            })
          )}).$[true])))
        }, $written)
      marks: $list($inlined[$matches(path, '^(' & $descent & ')+readOnly$') and $json(value) = 'true'].$replace(path, /readOnly$/, ''))
      parents: $list($inlined.$match(path, /^(.*\.)properties\.[^.]+\./).groups)
      holders: $list($parents[$matches($, '^(' & $descent & ')+$')])
  - for_each: [{ paths: $marks }, { paths: $holders }]
    each: found
    steps:
      - let:
          fields: >-
            $list($found.paths.$join($list($match($, /properties\.(\w+)|items/).(match = 'items' ? '[0]' : '.' & groups[0]))))
    gives: { fields: "$distinct($list($fields[$startsWith($, '.')].$substring($, 1)))" }
    as: places
  - let: { read_only: "$places[0].fields" }

gives:
  read_only: $read_only
  objects: >-
    $list($filter($places[1].fields, function($field) {
      $none($list($read_only.($field = $ or $startsWith($field, $ & '.') or $startsWith($field, $ & '['))))
    }))
