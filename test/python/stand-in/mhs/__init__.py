"""A stand-in for the OpenMHS SDK: just the names that the host uses, around a very small server."""
