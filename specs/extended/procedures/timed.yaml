# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: timed
name: sends a request 100 times; gives the 50th and the 99th percentile of how long its answer took, in milliseconds
takes: [request]

steps:
  - for_each: $list([1..100])
    each: turn
    steps: [{ call: $request.method, to: $primary, params: $request.params, as: answer }]
    gives: $step.answer.elapsed_ms
    as: times

gives: { p50: "$sort($times)[49]", p99: "$sort($times)[98]" }
