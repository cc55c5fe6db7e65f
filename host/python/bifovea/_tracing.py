"""What the steps of a pipeline tell it while it is traced."""

import threading
from typing import Protocol

from . import _core
from ._errors import ParameterError


class Resettable(Protocol):
    _resets: int


class _Traced(threading.local):
    learners: list[tuple[Resettable, int]] | None = None


traced = _Traced()


def refuse_in_trace(what: str, advice: str = "do that outside it") -> None:
    """For what happens on the host, and so would happen only at the first call."""
    if _core.is_tracing():
        raise ParameterError(f"a pipeline replays only its kernels, so it cannot {what}; {advice}")


def note_learner(learner: Resettable) -> None:
    """A trace launches on the model that the object has now, so its reset() ends the trace."""
    if traced.learners is not None:
        traced.learners.append((learner, learner._resets))
