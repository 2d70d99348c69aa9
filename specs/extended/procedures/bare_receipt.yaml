# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: bare_receipt
name: a method's result is itself a valid receipt, of one of these classes
takes: [result, classes]

steps:
  - assert:
      the result is itself a valid receipt:
        none: $schemaErrors('receipt', $result)
  - assert:
      it names the right class: $result.capability_id in $classes
