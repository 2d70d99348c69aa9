# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: recorded_frames
name: seeks the revisions around the current one of a replay device; gives those that were recorded, the earliest first
takes: [of]

steps:
  - { read: $of, as: latest }
  - for_each: $list([-8..8].($latest.revision + $)[$ >= 0])
    each: revision
    steps:
      - read: { to: $of, filter: { revision: $revision } }
        may_fail_with: [MHS.RESOURCE.UNKNOWN]
        as: frame
      - when: $step.frame.outcome != 'error'
        assert:
          a seek is answered with the revision that was sought: $frame.revision = $revision
    gives: { revision: $revision, state_hash?: $frame.state_hash, state?: $frame.state }
    as: sought
  - let: { frames: "$list($sought[$exists(state_hash)])" }
    assert:
      the revision that a plain read shows can be sought: $latest.revision in $list($frames.revision)

gives: $frames
