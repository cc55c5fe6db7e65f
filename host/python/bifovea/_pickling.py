"""The stored form of everything that can be pickled.

A pickle calls restore() with a class's public name, a version, and a dict of keyword arguments.
Pickles name this module and that function, so neither may ever move.
"""

import dataclasses
import importlib
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from . import _core
from ._errors import FileError

VERSION = 1
"""Of every class whose stored form is still its first."""

Reduced = tuple[Callable[..., Any], tuple[Any, ...]]


def restore(name: str, version: int, state: dict[str, Any]) -> object:
    kind = getattr(importlib.import_module("bifovea"), name, None)
    if kind is None or version > kind._newest_version:
        raise FileError(
            f"the pickle holds a {name} of version {version}, which this bifovea does not know;"
            " upgrade it"
        )
    return kind._from_state(state)


def _restore_subclass(kind: Any, version: int, state: dict[str, Any]) -> object:
    return kind._from_state(state)


class Stored:
    """Pickled in that form."""

    _newest_version: ClassVar[int] = VERSION

    def _version_of(self, state: dict[str, Any]) -> int:
        """The oldest that can hold it."""
        return VERSION

    def _state(self) -> dict[str, Any]:
        raise NotImplementedError

    @classmethod
    def _from_state(cls, state: dict[str, Any]) -> Any:
        return cls(**state)

    def __reduce__(self) -> Reduced:
        kind, state = type(self), self._state()
        if kind.__module__.partition(".")[0] != "bifovea":
            return _restore_subclass, (kind, self._version_of(state), state)
        return restore, (kind.__name__, self._version_of(state), state)


def plain(value: Any) -> Any:
    """The value with tuples for lists and arrays, and Python's numbers for NumPy's."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    return tuple(map(plain, value)) if isinstance(value, list | tuple) else value


@dataclasses.dataclass(frozen=True)
class Value(Stored):
    """A frozen dataclass that is checked as it is made, and can be hashed."""

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def __post_init__(self) -> None:
        for name, value in self._state().items():
            self._set(name, plain(value))
        own = next(kind for kind in type(self).__mro__ if kind.__module__.startswith("bifovea."))
        _core.validate(self, own.__name__)

    def _state(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
