"""Your own function on every device: how long it takes, and whether the bits agree."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._device_array import DeviceArray
from ._devices import Device, DeviceChoice, find_device, open_device, synchronize
from ._errors import ParameterError
from ._moving import to_device
from ._pipeline import Pipeline, arrays_in, is_array, mapped, moved_to
from ._types import FilePath


class Standing(NamedTuple):
    """One device's result. Times are medians in milliseconds. With an `error` there are none."""

    device: Device
    on_device_ms: float
    with_transfers_ms: float
    checksum: str
    error: str


class Verdict(NamedTuple):
    """`agrees` is whether every device ran, and all gave the same bits. Print it for a table."""

    standings: list[Standing]
    agrees: bool

    def __str__(self) -> str:
        width = max(len(str(one.device)) for one in self.standings)
        lines = [f"{'device':{width}}  on device  with transfers  checksum"]
        for one in self.standings:
            figures = (
                f"{one.on_device_ms:6.3f} ms  {one.with_transfers_ms:11.3f} ms  {one.checksum}"
            )
            lines.append(f"{one.device!s:{width}}  {one.error or figures}")
        if any(one.error for one in self.standings):
            return "\n".join([*lines, "Not every device ran."])
        if len(self.standings) == 1:
            return "\n".join([*lines, "There is only one device, so no bits were compared."])
        return "\n".join([*lines, "The bits agree." if self.agrees else "The bits DIFFER."])


def _on_host(value: Any) -> Any:
    return mapped(lambda item: item.numpy() if isinstance(item, DeviceArray) else item, value)


def _checksum(result: Any) -> str:
    parts: list[str] = []

    def add(item: Any) -> None:
        values = np.asarray(item)
        if item is not None and values.dtype.kind == "O":
            raise ParameterError(f"the function must return arrays or numbers, not {item!r:.80}")
        if item is not None:
            parts.append(_core.checksum(values.tobytes()))

    mapped(add, _on_host(result))
    if not parts:
        raise ParameterError("the function returns nothing, so there are no bits to compare")
    return _core.checksum("".join(parts).encode())


def compare(
    function: Callable[..., Any],
    *arguments: Any,
    name: str | None = None,
    devices: Sequence[DeviceChoice] | None = None,
    runs: int = 30,
    json: FilePath | None = None,
    html: FilePath | None = None,
) -> Verdict:
    """Times function(*arguments) on each device, by default all, and checks that the bits agree.

    It gets its arrays as DeviceArrays, and may be a pipeline. `json` and `html` are files to write,
    as `bifovea bench` does.
    """
    given = _on_host(
        mapped(
            lambda one: (
                to_device(one) if is_array(one) and not isinstance(one, np.ndarray) else one
            ),
            arguments,
        )
    )
    arrays = arrays_in(given)
    if not arrays:
        raise ParameterError("a workload needs at least one array among its arguments")
    shape = arrays[0].shape[1:] if arrays[0].ndim == 4 else arrays[0].shape
    size = (shape[1], shape[0]) if len(shape) > 1 else (shape[0], 1)

    def prepare(device_id: str) -> tuple[Callable[[], Any], ...]:
        device = open_device(device_id)[0]

        def upload() -> list[Any]:
            return [moved_to(device, one, f"argument {at}") for at, one in enumerate(given)]

        def on_device() -> None:
            function(*resident)
            synchronize(device)

        # Before the timed calls, which may write to their arguments or learn from them.
        checksum = _checksum(function(*upload()))
        resident = upload()
        return on_device, lambda: _on_host(function(*upload())), lambda: checksum

    if isinstance(devices, str | Device):
        devices = [devices]
    chosen = [find_device(one).id for one in devices or ()]
    find_device("auto")  # It notes that the drivers have started.
    called = name or getattr(function, "__name__", Pipeline.__name__)
    standings, agrees = _core.judge(called, size, prepare, chosen, runs, json, html)
    return Verdict([Standing(*one) for one in standings], agrees)
