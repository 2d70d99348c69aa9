id: TBENCH-001
name: a thousand reads, with two assertions each
level: CL1
group: base
sends: nothing
spec_ref: [PROTO-023]
required: true

steps:
  - for_each: $list([1..1000])
    each: turn
    steps:
      - read: $probe
        as: state
        assert:
          it has a revision: $state.revision >= 0
          it has a hash: $isDigest($state.state_hash)
