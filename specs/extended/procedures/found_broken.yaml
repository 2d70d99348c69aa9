# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: found_broken
name: the endpoint finds the chain of a bundle broken; gives the positions that it names
takes: [bundle]

steps:
  - call: mhs.evidence.verify
    params: { bundle: $bundle }
    as: verdict
    assert:
      the bundle is not valid: $verdict.valid = false
      its chain is reported broken:
        some: $verdict.errors[mhs_code = 'MHS.EVIDENCE.CHAIN_BROKEN']

gives: $list($verdict.errors[mhs_code = 'MHS.EVIDENCE.CHAIN_BROKEN' and (seq ?? null) != null].seq)
