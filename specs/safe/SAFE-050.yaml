# yaml-language-server: $schema=../schemas/spec.schema.json
id: SAFE-050
name: hello says that the endpoint is not safety-certified
about: runtime
level: CL3
group: base
sends: nothing
spec_ref: [SAFE-050]
required: true

assertions:
  the features carry the notice: $value('MHS.SAFETY.NOT_CERTIFIED') in $hello.features

detail: hello carries MHS.SAFETY.NOT_CERTIFIED

catches:
  the notice is left out:
    subject: conveyor
    fails: the features carry the notice
    rules:
      - on: mhs.hello
        response: { result.features: [batch] }
