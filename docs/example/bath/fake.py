"""Stands in for a bath that takes 4 to 80 Cel."""


class FakeBath:
    def __init__(self) -> None:
        self.setpoint = 20.0
        self.heating = False
        self.lid_closed = True

    def heat_to(self, celsius: float) -> None:
        self.setpoint, self.heating = celsius, True

    def switch_off(self) -> None:
        self.heating = False
