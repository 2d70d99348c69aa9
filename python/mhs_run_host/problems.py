"""What the host answers instead of a result, and where in the user's code it came from."""

from __future__ import annotations

import os
import sys
import sysconfig
import traceback
from collections.abc import Iterable

UNUSABLE = 1
NOT_STARTED = 2
DECLINED = 3
METHOD_NOT_FOUND = -32601
INTERNAL = -32603

_TRACEBACK_LINES = 12
_LONGEST_CHAIN = 10
_HOST = os.path.dirname(os.path.dirname(os.path.abspath(__file__))) + os.sep


class Problem(Exception):
    def __init__(self, code: int, message: str, cause: BaseException | None = None) -> None:
        super().__init__(f"{message}: {describe(cause)}" if cause else message)
        self.code = code
        self.traceback = _traceback_end(cause) if cause else []


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__


def _is_plumbing(file: str) -> bool:
    return file.startswith((_HOST, "<frozen "))


def _traceback_end(error: BaseException) -> list[str]:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not _is_plumbing(frame.filename)]
    text = "".join([*traceback.format_list(frames), *traceback.format_exception_only(type(error), error)])
    return text.splitlines()[-_TRACEBACK_LINES:]


def users_frame(frames: Iterable[traceback.FrameSummary]) -> traceback.FrameSummary | None:
    """The innermost frame that is neither the SDK's, the standard library's nor ours."""
    sdk = tuple(folder + os.sep for folder in getattr(sys.modules.get("mhs"), "__path__", ()))
    stdlib = sysconfig.get_path("stdlib") + os.sep

    def is_users(file: str) -> bool:
        in_stdlib = file.startswith(stdlib) and "-packages" not in file
        return not (_is_plumbing(file) or in_stdlib or file.startswith(sdk))

    return next((frame for frame in reversed(list(frames)) if is_users(frame.filename)), None)


def raised_by_user(error: BaseException | None) -> dict[str, object] | None:
    """The SDK may wrap a driver's exception in one of its own, so causes are followed."""
    for _ in range(_LONGEST_CHAIN):
        if error is None:
            break
        frame = users_frame(traceback.extract_tb(error.__traceback__))
        if frame:
            return {"error": describe(error)[:500], "file": frame.filename, "line": frame.lineno}
        error = error.__cause__ or error.__context__
    return None
