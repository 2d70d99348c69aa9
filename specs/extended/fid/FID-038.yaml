# yaml-language-server: $schema=../../../schemas/spec.schema.json
id: FID-038
name: the validation of an F3 model is no older than 24 months
level: CL0
group: base
sends: nothing
spec_ref: [FID-038]
required: false

let:
  dated: $list($devices[(fidelity.fidelity_level ?? null) = 'F3' and $exists(fidelity.validation.validated_at)])
  # Any 24 months have at most 731 days.
  longest_ms: $value(731 * 24 * 60 * 60 * 1000)

needs:
  a device that claims F3 and dates its validation: $count($dated) > 0

assertions:
  no validation has lapsed: >-
    $list($dated[$toMillis($clock()) - $toMillis(fidelity.validation.validated_at) > $longest_ms].device_id) = []

detail: "{{ $count($dated) }} validation(s) are recent enough"

catches:
  the validation is 25 months old:
    subject:
      reference: arm
      # A date that will not lapse under this catch.
      manifest: { fidelity.fidelity_level: F3, fidelity.validation: { validated_at: "2999-01-01T00:00:00Z" } }
    fails: no validation has lapsed
    rules:
      - when: $request.method = 'mhs.devices.list'
        response:
          result.devices[0].fidelity.validation.validated_at: $fromMillis($toMillis($clock()) - 761 * 24 * 60 * 60 * 1000)
