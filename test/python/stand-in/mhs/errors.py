from .signals import DriverFailed

MHSError = DriverFailed
