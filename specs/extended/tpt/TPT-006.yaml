# yaml-language-server: $schema=../../schemas/spec.schema.json
id: TPT-006
name: over stdio a line of 1 MiB is read, and one over the limit is refused whole
about: runtime
level: CL1
group: base
sends: nothing
spec_ref: [TPT-006]
required: false

let:
  mebibyte: 1048576
  limit: $max([$hello.limits.max_request_bytes ?? $mebibyte, $mebibyte])

needs:
  an endpoint that is reached over stdio: $run.transport = 'stdio'

steps:
  # One byte is left for the newline.
  - { use: padded, with: { bytes: $mebibyte - 1 }, as: longest }
  - frame: { json: $longest }
    as: served
    assert:
      a line of 1 MiB is read: $served.json.id = $longest.id and $step.served.mhs_code != 'MHS.LIMIT.PAYLOAD_TOO_LARGE'
  - needs:
      a limit of at most 16 MiB, to go beyond: $limit <= 16 * $mebibyte
  - { use: padded, with: { bytes: $limit + 1024 }, as: overlong }
  - { frame: { json: $overlong }, as: refusal }
  - { prepare: mhs.devices.list, as: request }
  - { frame: { json: $request }, as: next }

assertions:
  a longer line is refused as too large: $step.refusal.mhs_code = 'MHS.LIMIT.PAYLOAD_TOO_LARGE'
  its tail is not taken for another line: $next.json.id = $request.id and $exists($next.json.result)

detail: a line of 1 MiB was read, and one of {{ $limit + 1024 }} bytes refused
mhs_code: $step.refusal.mhs_code

catches:
  lines end at 64 KiB:
    subject: { reference: conveyor, transport: stdio }
    fails: a line of 1 MiB is read
    rules:
      - when: $length($text) > 65536
        request: { .: "$substring($text, 0, 65536)" }
  an overlong line is cut short and parsed:
    subject: { reference: conveyor, transport: stdio }
    fails: a longer line is refused as too large
    rules:
      - when: $length($text) > 1048576
        request: { .: "$substring($text, 0, 1048576)" }
  there is no limit:
    subject: { reference: conveyor, transport: stdio }
    fails: a longer line is refused as too large
    rules:
      - when: $length($text) > 1048576
        request: { params: {} }
  the tail of an overlong line is read as the next:
    subject: { reference: conveyor, transport: stdio }
    fails: its tail is not taken for another line
    rules:
      - when: $history[-1].response.error.data.mhs_code = 'MHS.LIMIT.PAYLOAD_TOO_LARGE'
        request: { .: not JSON }
