<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="mhs-run" tests="8" failures="2" errors="0" time="0.012">
  <testsuite name="MHS CL4 MHS-Sim" tests="8" failures="2" errors="0" time="0.012" skipped="0" timestamp="2026-10-20T07:40:00Z">
    <properties>
      <property name="subject" value="mhs://localhost:7400"/>
      <property name="profile" value="MHS-Sim"/>
      <property name="suite_version" value="1.4.1"/>
      <property name="level_claimed" value="CL4"/>
      <property name="level_awarded" value="CL1"/>
      <property name="report_digest" value="sha256:0000000000000000000000000000000000000000000000000000000000000000"/>
      <property name="not_certified" value="This result records behaviour under test. It is not a safety certification. MHS.SAFETY.NOT_CERTIFIED: MHS is not a safety-rated channel, so the equipment needs a hardware emergency stop that works without it."/>
      <property name="not_affiliated" value="mhs-run is an independent implementation for OpenMHS. It is not affiliated with or endorsed by the OpenMHS project, and neither of the two is affiliated with or endorsed by Anthropic."/>
      <property name="simulation_only" value="A result on a simulated or replayed device does not show that the physical device behaves the same. The device manifest lists the fidelity gaps."/>
      <property name="self_issued" value="Self-tested: whoever ran the subject also issued this report, and no third party has verified it. &quot;mhs-run verify&quot; repeats the run and compares."/>
    </properties>
    <testcase name="ADPT-005 every manifest follows the device schema" classname="mhs.CL0.required" time="0.002">
      <system-out></system-out>
    </testcase>
    <testcase name="CAP-016 no binding drifts from its class" classname="mhs.CL0.optional" time="0.002">
      <system-out>warning: one binding widens its class</system-out>
    </testcase>
    <testcase name="PROTO-013 hello names the endpoint and its devices" classname="mhs.CL1.required" time="0.002">
      <system-out></system-out>
    </testcase>
    <testcase name="OP-003 a repeated command_id replays its receipt and does not run again" classname="mhs.CL2.required" time="0.002">
      <failure message="the device does not move again" type="fail">  the device does not move again
  --&gt; specs/op/OP-003.yaml:27:35
   |
27 |   the device does not move again: $after.revision = $between.revision
   |                                   ^^^^^^^^^^^^^^^   ^^^^^^^^^^^^^^^^^
   |                                   5                 4</failure>
    </testcase>
    <testcase name="OP-013 a lost response is an unknown outcome" classname="mhs.CL2.optional" time="0.002">
      <system-out></system-out>
    </testcase>
    <testcase name="SAFE-011 an open interlock stops a command" classname="mhs.CL3.required" time="0.002">
      <failure message="required, so this skip caps the level; no way to open the interlock; name the driver&apos;s interlock commands in --fixtures" type="skip">required, so this skip caps the level; no way to open the interlock; name the driver&apos;s interlock commands in --fixtures</failure>
    </testcase>
    <testcase name="SAFE-014 an input outside a limit is refused" classname="mhs.CL3.required" time="0.002">
      <system-out></system-out>
    </testcase>
    <testcase name="EVID-010 receipts form a chain" classname="mhs.CL4.required" time="0.002">
      <system-out></system-out>
    </testcase>
  </testsuite>
</testsuites>
