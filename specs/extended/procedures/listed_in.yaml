# yaml-language-server: $schema=../../schemas/procedure.schema.json
procedure: listed_in
name: those of these bindings that a session was granted; skips without one, as a policy may withhold any
takes: [session, among]

steps:
  - pick_all: >-
      $filter($among, function($one) {
        $exists($session.granted[
          device_id = $one.device_id and capability_id = $one.capability_id
          and (resource ?? null) in [null, $one.resource]
        ])
      })
    as: listed
    needs: such a binding that the access policy grants
    remedy: run as a principal to whom more is granted

gives: $listed
