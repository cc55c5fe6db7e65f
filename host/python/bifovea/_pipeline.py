"""A chain of steps, traced once and replayed as one submission. See docs/guide/pipelines.md."""

import dataclasses
import functools
import threading
import types
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple, overload

import numpy as np

from . import _core
from ._device_array import DeviceArray, wrap
from ._device_tensor import wrap_tensor
from ._devices import Device, DeviceChoice, selector_of
from ._errors import ParameterError
from ._moving import all_on_device, assign, device_for, like, on_device
from ._tracing import Resettable, traced

_MOST_TRACES = 16


@dataclasses.dataclass(frozen=True)
class _Slot:
    """Where an array was, and what its memory does not say of it."""

    rank: int
    is_empty: bool
    min_disparity: int | None
    planes: int

    def filled(self, pixels: _core.Pixels) -> DeviceArray:
        if self.planes:
            return wrap_tensor(pixels, self.planes, self.is_empty)
        array = wrap(pixels, self.rank, self.is_empty)
        array._min_disparity = self.min_disparity
        return array


def is_array(value: object) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        return value.ndim > 0
    return hasattr(value, "__dlpack__") or hasattr(value, "__array_interface__")


def mapped(change: Callable[[Any], Any], value: Any) -> Any:
    """The value, with that change to whatever its tuples, lists and dicts hold."""
    if type(value) is dict:
        return {key: mapped(change, item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(mapped(change, item) for item in value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return type(value)(*(mapped(change, item) for item in value))
    return change(value)


def arrays_in(value: Any) -> list[Any]:
    found: list[Any] = []
    mapped(lambda item: found.append(item) if is_array(item) else None, value)
    return found


def _each_array(change: Callable[[DeviceArray], Any], value: Any) -> Any:
    return mapped(lambda item: change(item) if isinstance(item, DeviceArray) else item, value)


def _is_writable(array: Any) -> bool:
    """A kernel that forgets `const` only seems to write."""
    return (
        bool(array.flags.writeable)
        if isinstance(array, np.ndarray)
        else hasattr(array, "__setitem__")
    )


def _form_of(value: Any) -> Any:
    def slot(item: Any) -> Any:
        if not isinstance(item, DeviceArray):
            return item
        return _Slot(item.ndim, not len(item), item._min_disparity, item._planes)

    return mapped(slot, value)


def _filled(form: Any, pixels: Iterator[_core.Pixels]) -> Any:
    return mapped(lambda item: item.filled(next(pixels)) if isinstance(item, _Slot) else item, form)


def _key_of(form: Any) -> Hashable:
    """Unlike the values themselves, it tells 1 from 1.0 and 0.0 from -0.0."""
    if isinstance(form, dict):
        return tuple((key, _key_of(item)) for key, item in form.items())
    if isinstance(form, list | tuple):
        return type(form), *map(_key_of, form)
    if isinstance(form, float | np.generic | np.ndarray):
        return type(form).__name__, repr(form.item() if hasattr(form, "item") else form)
    if not isinstance(form, Hashable):
        raise TypeError(
            f"a pipeline is traced for each value of what is no array, so it cannot take a"
            f" {type(form).__name__}, which may change unseen"
        )
    return type(form), form


def moved_to(device: Device, value: Any, name: str) -> Any:
    """With DeviceArrays for its arrays."""
    if type(value) is list and all(is_array(item) and len(item.shape) in (2, 3) for item in value):
        return all_on_device(value, name, device)
    return mapped(lambda item: on_device(item, name, device) if is_array(item) else item, value)


class _Traced(NamedTuple):
    core: _core.Trace
    result: Any
    learners: list[tuple[Resettable, int]]

    def is_current(self) -> bool:
        return all(learner._resets == resets for learner, resets in self.learners)


class Pipeline:
    """A function that pipeline() has wrapped. Call it as before."""

    def __init__(self, function: Callable[..., Any], *, device: DeviceChoice = None) -> None:
        if not callable(function):
            raise TypeError(f"pipeline() wraps a function, not {function!r:.80}")
        functools.update_wrapper(self, function, updated=())
        self._function, self._selector = function, selector_of(device)
        self._traces: dict[Hashable, _Traced] = {}
        self._lock = threading.RLock()
        self._launches = 0

    @property
    def launches(self) -> int:
        """How many kernels its last call ran."""
        return self._launches

    def __get__(self, owner: object, kind: object = None) -> Any:
        return self if owner is None else types.MethodType(self, owner)

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        """Gives new arrays, of the kind of its first one. With DeviceArrays it does not wait."""
        if _core.is_tracing():
            return self._function(*arguments, **named)
        given = {**{f"argument {at}": one for at, one in enumerate(arguments)}, **named}
        arrays = {name: found[0] for name, one in given.items() if (found := arrays_in(one))}
        device, opened = device_for(arrays, self._selector)
        moved = [moved_to(device, one, name) for name, one in given.items()]
        inputs = [array._pixels for array in arrays_in(moved)]
        positional = moved[: len(arguments)]
        keywords = dict(zip(named, moved[len(arguments) :], strict=True))
        trace = self._trace_for(device, opened, inputs, _form_of((positional, keywords)))
        self._launches = trace.core.launch_count()
        if trace.core.clashes_with(inputs):
            result = _each_array(DeviceArray.copy, self._function(*positional, **keywords))
        else:
            result = _filled(trace.result, iter(trace.core.replay(opened, inputs)))
        originals = arrays_in(list(given.values()))
        if all(isinstance(one, DeviceArray) for one in originals):
            return result
        for original, copy, is_written in zip(
            originals, arrays_in(moved), trace.core.writes_to(inputs), strict=True
        ):
            if is_written and original is not copy and _is_writable(original):
                assign(original, copy)
        return _each_array(lambda one: like(originals[0], one), result)

    def _trace_for(
        self, device: Device, opened: _core.Device, inputs: list[_core.Pixels], form: Any
    ) -> _Traced:
        key = device.id, _core.layout_key(opened, inputs), _key_of(form)
        with self._lock:
            trace = self._traces.pop(key, None)
            if trace is None or not trace.is_current():
                trace = self._trace(opened, inputs, form)
            self._traces[key] = trace
            if len(self._traces) > _MOST_TRACES:
                del self._traces[next(iter(self._traces))]
            return trace

    def _trace(self, device: _core.Device, inputs: list[_core.Pixels], form: Any) -> _Traced:
        results: list[Any] = []

        def steps(stand_ins: list[_core.Pixels]) -> list[_core.Pixels]:
            arguments, named = _filled(form, iter(stand_ins))
            result = self._function(*arguments, **named)
            results.append(_form_of(result))
            mapped(_require_plain, results[0])
            return [array._pixels for array in arrays_in(result)]

        learners = traced.learners = []
        try:
            core = _core.Trace(device, inputs, steps)
        finally:
            traced.learners = None
        return _Traced(core, results[0], learners)


def _require_plain(item: object) -> None:
    if not isinstance(item, _Slot | int | float | str | np.generic | None):
        raise ParameterError(
            f"a pipeline returns DeviceArrays, alone or in tuples, lists and dicts; a"
            f" {type(item).__name__} would be that of the first call for ever"
        )


@overload
def pipeline(function: Callable[..., Any], *, device: DeviceChoice = None) -> Pipeline: ...
@overload
def pipeline(*, device: DeviceChoice = None) -> Callable[[Callable[..., Any]], Pipeline]: ...
def pipeline(function: Callable[..., Any] | None = None, *, device: DeviceChoice = None) -> Any:
    """A decorator: the function runs once for each shape, and its steps are replayed from then on.

    Neighbouring per_pixel() steps become one kernel. The bits are those of the steps run one by
    one. It is traced again for each value of an argument that is no array.
    """
    return (
        functools.partial(Pipeline, device=device)
        if function is None
        else Pipeline(function, device=device)
    )
