"""Wrappers set on one object, in front of its methods. The object may refuse them, loudly or in silence."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable

Arguments = tuple[object, ...]
Around = Callable[[Arguments, Callable[[], object]], object]


class Shadows:
    def __init__(self, target: object) -> None:
        self._target = target
        self._wrappers: dict[str, object] = {}
        self._own: dict[str, object] = {}

    def has(self, name: str) -> bool:
        """A method that cannot even be looked up counts as there, and so as one that is not covered."""
        try:
            return getattr(self._target, name, None) is not None
        except Exception:
            return True

    def covers(self, name: str) -> bool:
        """Asked of the object each time, since it may replace a method later."""
        try:
            return name in self._wrappers and getattr(self._target, name) is self._wrappers[name]
        except Exception:
            return False

    def add(self, name: str, around: Around) -> None:
        """`around` gets the values of the call's arguments, and the call itself to make or not."""
        with contextlib.suppress(Exception):
            native = getattr(self._target, name)

            @functools.wraps(native)
            def wrapper(*args: object, **kwargs: object) -> object:
                proceed = functools.partial(native, *args, **kwargs)
                return around((*args, *kwargs.values()), proceed) if name in self._wrappers else proceed()

            # By __func__ the SDK tells a driver's own stop from the base class's empty one.
            vars(wrapper).update(
                {key: getattr(native, key) for key in ("__func__", "__self__") if hasattr(native, key)}
            )
            if name in getattr(self._target, "__dict__", ()):
                self._own[name] = native
            setattr(self._target, name, wrapper)
            self._wrappers[name] = wrapper

    def remove_all(self) -> None:
        for name in [name for name in self._wrappers if self.covers(name)]:
            with contextlib.suppress(Exception):
                if name in self._own:
                    setattr(self._target, name, self._own[name])
                else:
                    delattr(self._target, name)
        self._wrappers.clear()
