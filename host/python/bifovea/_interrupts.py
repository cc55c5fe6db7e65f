"""Ctrl-C for calls that cannot be stopped: a compilation, or one long kernel on a CPU."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from . import _core

Result = TypeVar("Result")

_LONG_SECONDS = 0.1


def interruptibly(function: Callable[..., Result], *arguments: Any) -> Result:
    """Calls it on another thread, where it runs to its end even if a signal ends the wait."""
    # A trace holds the steps of one thread.
    if threading.current_thread() is not threading.main_thread() or _core.is_tracing():
        return function(*arguments)
    results: list[Result] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def work() -> None:
        try:
            results.append(function(*arguments))
        except BaseException as error:
            errors.append(error)
        done.set()

    worker = threading.Thread(target=work, name="bifovea")
    try:
        worker.start()
    except RuntimeError:  # The interpreter is ending.
        return function(*arguments)
    # With a time-out, since the signal may reach a driver's thread and not wake this one.
    while not done.wait(_LONG_SECONDS):
        pass
    worker.join()
    if errors:
        raise errors.pop()
    return results.pop()


class Watched:
    """Stands for a compiled object, and makes the calls that may be long interruptibly.

    Those are a method's first call, in which a driver may compile, and any after a long one.
    """

    def __init__(self, target: object) -> None:
        self._target = target

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(self._target, name)
        may_be_long = True

        def call(*arguments: Any) -> Any:
            nonlocal may_be_long
            start = time.monotonic()
            result = interruptibly(method, *arguments) if may_be_long else method(*arguments)
            may_be_long = time.monotonic() - start > _LONG_SECONDS
            return result

        setattr(self, name, call)
        return call
