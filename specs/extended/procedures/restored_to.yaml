# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: restored_to
name: a device is restored to a snapshot
takes: [of, snapshot]

steps:
  - call: mhs.restore
    to: $of
    params: { snapshot: $snapshot }
    as: restore
    assert:
      the restore completes: $restore.status = 'completed'
