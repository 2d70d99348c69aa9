class Signal(Exception):
    status = "failed"
    code = None


class Cancelled(Signal):
    status = "cancelled"


class Busy(Signal):
    status = "rejected"
    code = "MHS.DEVICE.BUSY"


class OutcomeUnknown(Signal):
    status = "unknown"
    code = "MHS.OUTCOME.UNKNOWN"


class DriverFailed(Signal):
    def __init__(self, code, message):
        super().__init__(message)
        self.code = code
