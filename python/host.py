"""Serves mhs-run's harness protocol (docs/harness.md) for a driver on the OpenMHS Python SDK."""

import os
import sys

if __name__ == "__main__":
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path.insert(0, here)
    from mhs_run_host.host import main

    # As with `python -m`, the user's modules are found from the working directory.
    sys.path[:] = [os.getcwd(), *(entry for entry in sys.path if entry != here)]
    main()
