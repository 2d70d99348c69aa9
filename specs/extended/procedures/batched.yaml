# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: batched
name: sends prepared requests in as few batches as the endpoint's limits allow; gives the response to each
takes: [requests]

steps:
  # Half a second's worth, so that a batch fits the rate even where each of its requests counts.
  - let:
      size: $max([1, $floor($min([32, $hello.limits.max_batch ?? 1, ($hello.limits.max_rate_per_s ?? 64) / 2]))])
  - for_each: $list([0..$ceil($count($requests) / $size) - 1])
    each: turn
    steps:
      - let: { part: "$list([$turn * $size..$min([($turn + 1) * $size, $count($requests)]) - 1].($index := $; $requests[$index]))" }
      - { frame: { json: $part }, as: batch }
      - let:
          answered: >-
            $type($batch.json ?? null) != 'array' ? []
            : $list($batch.json[(error.data.mhs_code ?? '') != 'MHS.LIMIT.RATE_EXCEEDED'])
          ids: $list($answered.id)
      # Sent alone, a request waits its turn when it is refused as too fast.
      - for_each: $part[$not(id in $ids)]
        may_be_empty: true
        each: request
        steps: [{ frame: { json: $request }, as: alone }]
        gives: $alone.json
        as: repeated
    gives: { responses: "$append($answered, $repeated)" }
    as: parts

gives: $list($parts.responses)
