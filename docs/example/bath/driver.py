"""A whole driver: a water bath. The SDK's runtime enforces the limit, the lid and the e-stop."""

from mhs.driver import Driver, Field, Limit, action, estop, interlock, read

RANGE = Limit(min=4, max=80, source="vendor_doc", ref="fake.py:1")


class Bath(Driver):
    device_id = "bath"
    device_kind = "thermal.zone"
    mode = "hardware"
    risk = "R2"
    backends = {"hardware": ".native:connect", "fake": ".fake:FakeBath"}
    safe_state = "the heater is off"
    estop_physical_ref = "fake.py:1"

    @read("setpoint", unit="Cel")
    def setpoint(self) -> float:
        return self.native.setpoint

    @read("heating", type="boolean")
    def heating(self) -> bool:
        return self.native.heating

    @action(cap="cap.thermal.setpoint.v1", input={"target_temperature": Field(limit=RANGE)})
    def heat_to(self, target_temperature: float) -> dict[str, float]:
        self.native.heat_to(target_temperature)
        return {"setpoint": self.native.setpoint}

    @estop
    def stop(self) -> None:
        self.native.switch_off()

    @interlock("lid_closed", description="The lid is closed", blocks=["cap.thermal.setpoint.v1"])
    def lid_closed(self) -> bool:
        return self.native.lid_closed
