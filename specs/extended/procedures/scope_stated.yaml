# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: scope_stated
name: a permit that has just been issued for a binding's valid input says so in its scope, and expires within `ttl_s`
takes: [permit, of, ttl_s]

steps:
  - use: endpoint_time
    as: time
    assert:
      the scope names the device: $permit.scope.device_id = $of.device_id
      it names the capability: $permit.scope.capability_id = $of.capability_id
      it names no other resource: ($permit.scope.resource ?? $of.resource) = $of.resource
      it names the input: $permit.scope.input_digest = $inputDigest($of, $of.input)
      it says whether it serves once: $type($permit.scope.single_use) = 'boolean'
      # A second is allowed for times that are rounded.
      it expires no later than was asked: $toMillis($permit.scope.expires_at) - $time <= 1000 * ($ttl_s + 1)
  - { use: names_principal, with: { of: $of, id: $permit.scope.principal } }
