# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: unmarked_interlocks
name: the ids of the interlocks that are declared with this source, and that a safety status does not mark with it
takes: [declared, status, source]

steps:
  - let:
      # The schema of an interlock's state has no source, so the word may stand in any member but the id.
      marked: >-
        $list($status.interlocks[$any($list(
          $leaves($unset($, 'id')).$contains($lowercase(value in [true] ? path : $string(value)), $source)
        ))].id)
      # That schema is closed, so the mark may also stand beside the list: with the id, or in an object that has the id.
      outside: $leaves($unset($status, 'interlocks'))
      marks: $list($outside[$not(value in [false, null]) and $contains($lowercase(path & ' ' & $string(value)), $source)])
      beside: >-
        $append($list($marks.(path & ' ' & $string(value))), $list($marks[$contains(path, '.')].(
          $object := $replace(path, $contains(path, '].') ? /[^\]]*$/ : /[^.]*$/, '');
          $list($outside[$startsWith(path, $object)].$string(value))
        )))
      unmarked: $missing($list($declared[(source ?? '') = $source].id), $marked)

gives: $list($filter($unmarked, function($id) { $none($list($beside.$contains($, $id))) }))
