from mhs.server import Bridge


class Driver(Bridge):
    pass
