"""What the steps of a pipeline tell it while it is traced."""

import threading
from typing import Protocol


class Resettable(Protocol):
    _resets: int


class _Traced(threading.local):
    learners: list[tuple[Resettable, int]] | None = None


traced = _Traced()


def note_learner(learner: Resettable) -> None:
    """A trace launches on the model that the object has now, so its reset() ends the trace."""
    if traced.learners is not None:
        traced.learners.append((learner, learner._resets))
