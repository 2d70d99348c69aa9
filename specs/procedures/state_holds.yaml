# yaml-language-server: $schema=../schemas/procedure.schema.json
procedure: state_holds
name: waits up to two seconds for a device's state to hold what the fixtures want; gives the `misses` in words, and what is `unread`
takes: [of, wanted]

steps:
  - poll: { use: state_fields, with: { of: $of } }
    until: $all($list($against($wanted, $now.fields).(off <= 0.02 or resource in $now.unread)))
    as: now
  - let: { missed: "$list($against($wanted, $now.fields)[off > 0.02])" }

gives:
  misses: $list($missed[$not(resource in $now.unread)].(at & ' is ' & $json(value) & ', not ' & $json(wanted)))
  unread: $list($missed[resource in $now.unread].at)
