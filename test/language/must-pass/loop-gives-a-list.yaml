id: TRY-004
name: loop gives a list
level: CL2
group: OP
sends: actuation
spec_ref: [PROTO-001]
required: true

steps:
  - for_each: [[1], [2, 3]]
    each: item
    steps: []
    gives: $item
    as: copied
assertions:
  it keeps its nesting: $json($copied) = '[[1],[2,3]]'
