import time

from drivers import sound as build

__all__ = ["build"]

time.sleep(2.4)
