"""The objects behind the one-line functions, kept so that a repeated call builds nothing."""

import contextlib
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from . import _core
from ._batches import first_image
from ._devices import DeviceChoice, allocated_bytes, empty_pools
from ._libraries import is_batch, library_of
from ._moving import home_of
from ._pickling import plain
from ._types import Array

Result = TypeVar("Result")

_MOST_OBJECTS = 16
_SHARE_OF_MEMORY = 1 / 8

# The least recently used first. An object in use is not here, so no two threads have the same one.
_idle: dict[Hashable, Any] = {}


def release_all() -> bool:
    """Whether there was anything to release."""
    had_any = bool(_idle)
    _idle.clear()
    return had_any


def clear_cache() -> None:
    """Frees the device memory that the one-line functions and the devices' pools keep."""
    release_all()
    empty_pools()


def _make_room(newest: Any) -> None:
    device = newest.device
    for key in list(_idle):
        is_full = allocated_bytes(device) > _SHARE_OF_MEMORY * device.memory_bytes
        if len(_idle) < _MOST_OBJECTS and not is_full:
            return
        _idle.pop(key, None)


def run(
    kind: Any,
    device: DeviceChoice,
    settings: dict[str, Any],
    method: Callable[..., Result],
    image: Array,
    *arguments: Any,
    **keywords: Any,
) -> Result:
    """method(kind(device=device, **settings), image, ...), on an object that is used again."""
    name = kind._takes[0]
    if kind._takes_batches and is_batch(image):
        signature: Hashable = "batch", home_of(first_image(image, name), name)
    else:
        signature = library_of(image, name).signature(image)
    key = (
        kind,
        signature or _core.describe(image, *kind._takes),
        device or _core.default_selector(),
        *settings,
        *settings.values(),
    )
    try:
        algorithm = _idle.pop(key)
    except (KeyError, TypeError):  # A setting may be a list or an array, which has no hash.
        key, algorithm = plain(key), None
        # If it still has none, as a dict does not, the object will say which setting is wrong.
        with contextlib.suppress(TypeError):
            algorithm = _idle.pop(key, None)
    is_new = algorithm is None
    if algorithm is None:
        algorithm = kind(device=device, **settings)
    result = method(algorithm, image, *arguments, **keywords)
    if is_new:
        algorithm._keeps_format = True
        _make_room(algorithm)
    _idle[key] = algorithm
    return result
