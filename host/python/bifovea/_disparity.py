"""How a disparity map remembers the least disparity of its search.

As in OpenCV, a pixel with no match holds (min_disparity - 1) * 16. That is a real disparity of any
other search, so a map can be read only if its min_disparity is known. A map that does not say is
of the default search, from 0.
"""

import warnings
import weakref
from typing import Any

import numpy as np

from . import _core
from ._device_array import DeviceArray
from ._errors import ParameterError
from ._types import Array

_SIXTEENTHS = 16


class DisparityMap(np.ndarray[Any, Any]):
    """The NumPy result of a search that does not start at 0.

    Its slices, copies and pickles keep `min_disparity`. Arithmetic on it gives plain arrays.
    """

    min_disparity: int | None = None

    def __array_finalize__(self, source: object) -> None:
        self.min_disparity = getattr(source, "min_disparity", None)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        for target in keywords.get("out", ()):
            if isinstance(target, DisparityMap):
                target.min_disparity = None
                _searches.get(id(_owner_of(target)), {}).clear()
        if "out" in keywords:
            keywords["out"] = tuple(map(_plain, keywords["out"]))
        return getattr(ufunc, method)(*map(_plain, inputs), **keywords)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return restore_map, (_plain(self), self.min_disparity)


def _plain(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, DisparityMap) else value


def restore_map(pixels: Array, min_disparity: int | None) -> DisparityMap:
    """Pickles name this module and this function, so neither may ever move."""
    tagged: DisparityMap = pixels.view(DisparityMap)
    tagged.min_disparity = min_disparity
    return tagged


# Other libraries' arrays, and those passed as `out`, cannot change their class. For the id of the
# array that owns the memory, this has the min_disparity of each map's range of addresses.
_searches: dict[int, dict[tuple[int, int], int]] = {}


def _owner_of(array: Array) -> Array:
    for name in ("base", "_base"):  # NumPy's and CuPy's, then PyTorch's.
        while hasattr(base := getattr(array, name, None), "shape"):
            array = base
    return array


def _register(array: Array, min_disparity: int) -> None:
    owner = _owner_of(array)
    if id(owner) not in _searches:
        if not min_disparity:
            return
        try:
            weakref.finalize(owner, _searches.pop, id(owner), None)
        except TypeError:
            warnings.warn(
                f"a {type(owner).__name__} cannot remember min_disparity={min_disparity};"
                " repeat it to whatever reads this map",
                stacklevel=4,
            )
            return
    # Entered anew, since the newest of ranges that overlap counts.
    ranges, extent = _searches.setdefault(id(owner), {}), _core.extent_of(array)
    ranges.pop(extent, None)
    ranges[extent] = min_disparity


def remember(disparity: Array, min_disparity: int, is_new: bool) -> Array:
    """The map, which from now on knows its search."""
    if isinstance(disparity, list | tuple):
        maps = [remember(one, min_disparity, is_new) for one in disparity]
        return maps if is_new else disparity
    if isinstance(disparity, DeviceArray):
        disparity._min_disparity = min_disparity
        return disparity
    if isinstance(disparity, DisparityMap):
        disparity.min_disparity = min_disparity
    if not min_disparity and not _searches:
        return disparity
    for one in disparity if getattr(disparity, "ndim", 0) == 4 else [disparity]:
        _register(one, min_disparity)
    if min_disparity and is_new and isinstance(disparity, np.ndarray):
        return restore_map(disparity, min_disparity)
    return disparity


def recall(disparity: Array) -> int | None:
    """The min_disparity that a map or a batch of them knows, if any."""
    if isinstance(disparity, list | tuple):
        searches = {recall(one) for one in disparity}
        if len({least or 0 for least in searches}) > 1:
            raise ParameterError("the maps of a batch must all have one min_disparity")
        return next(filter(None, searches), None)
    if isinstance(disparity, DeviceArray):
        return disparity._min_disparity
    if isinstance(disparity, DisparityMap):
        return disparity.min_disparity
    ranges = _searches.get(id(_owner_of(disparity))) if _searches else None
    if not ranges:
        return None
    if getattr(disparity, "ndim", 0) == 4:
        return recall(disparity[0]) if len(disparity) else None
    address = _core.extent_of(disparity)[0]
    found = (least for (start, end), least in reversed(ranges.items()) if start <= address < end)
    return next(found, None)


def _apparent_search(disparity: Array) -> int:
    """What the border of an unmarked map suggests, or 0.

    A search from m > 0 can match nothing in the first m columns. One from below 0 leaves its
    invalid value, the least of the map, in the last column.
    """
    if type(disparity) is not np.ndarray or disparity.ndim != 2 or min(disparity.shape) < 16:
        return 0
    for column in (0, -1):
        value = int(disparity[0, column])
        least = value // _SIXTEENTHS + 1
        if value % _SIXTEENTHS or not (least > 0 if column == 0 else least < 0):
            continue
        border = disparity[:, :least] if column == 0 else disparity[:, -1]
        if (border == value).all() and disparity.min() == value < disparity.max():
            return least
    return 0


def search_of(disparity: Array, given: int | None) -> int:
    """The min_disparity to read the map by: the one given, else its own, else 0."""
    known = recall(disparity)
    if given is not None:
        if known and known != given:
            warnings.warn(
                f"min_disparity={given} is used, but the map was made with min_disparity={known}",
                stacklevel=4,
            )
        return given
    if known is None and (apparent := _apparent_search(disparity)):
        warnings.warn(
            f"this map does not say its min_disparity, so 0 is used, but its border looks like"
            f" that of min_disparity={apparent}; pass the matcher's, or invalid pixels become"
            " real ones",
            stacklevel=4,
        )
    return known or 0
