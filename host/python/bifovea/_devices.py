"""Finding devices, and opening each once."""

import atexit
import contextlib
import os
import sys
import threading
from dataclasses import dataclass
from typing import Literal, TypeAlias

from . import _core
from ._errors import DeviceError
from ._pickling import Value


@dataclass(frozen=True, kw_only=True)
class Device(Value):
    """A description of a device. Pass it, or its `id`, as any `device` argument."""

    id: str
    """Such as "cuda:0" or "opencl:1"."""
    backend: Literal["cuda", "opencl"]
    name: str
    vendor: str
    driver: str
    kind: Literal["gpu", "cpu", "other"]
    compute_units: int
    memory_bytes: int
    unified_memory: bool

    def __str__(self) -> str:
        return f"{self.id} ({self.name})"


DeviceChoice: TypeAlias = Device | str | None

_lock = threading.Lock()
_opened: dict[str, tuple[Device, _core.Device]] = {}
_drivers_started = False


def _refuse_devices_after_fork() -> None:
    _core.note_fork(_drivers_started)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_refuse_devices_after_fork)


def _note_start() -> None:
    global _drivers_started
    _drivers_started = True


def selector_of(device: DeviceChoice) -> str | None:
    if isinstance(device, Device):
        return device.id
    if device is None or isinstance(device, str):
        return device or None
    if type(device).__module__ == "torch":
        return str(device)
    raise TypeError(f'device must be a name such as "cuda:0" or a bifovea.Device, not {device!r}')


def devices() -> list[Device]:
    """Every usable device. missing_backends() says why a back end has none."""
    _note_start()
    return _core.list_devices()[0]


def missing_backends() -> dict[str, str]:
    """For "cuda" and "opencl", if it has no usable device, the reason."""
    _note_start()
    return _core.list_devices()[1]


def find_device(device: DeviceChoice = None) -> Device:
    """The device that "auto", "cuda", "opencl", an id or part of a name stands for.

    None means BIFOVEA_DEVICE if that is set, else "auto": the best GPU, else the CPU.
    """
    _note_start()
    return _core.find_device(selector_of(device) or "")


def open_device(selector: str | None) -> tuple[Device, _core.Device]:
    """Each stays open, with its compiled kernels, until the process ends."""
    key = (selector or _core.default_selector() or "auto").lower()
    if key not in _opened:
        found = find_device(selector)
        with _lock:
            if found.id not in _opened:
                _opened[found.id] = found, _core.Device(found.id)
            _opened[key] = _opened[found.id]
    return _opened[key]


def empty_pools() -> None:
    for _, opened in list(_opened.values()):
        with contextlib.suppress(DeviceError):  # A forked process has no use of them.
            opened.empty_pool()


def synchronize(device: DeviceChoice = None) -> None:
    """Waits for all work on the DeviceArrays of a device. Only a timing needs it."""
    _core.synchronize(open_device(selector_of(device))[1])


@atexit.register
def _finish_before_the_drivers_end() -> None:
    for _, opened in list(_opened.values()):
        with contextlib.suppress(DeviceError):
            _core.finish_if_idle(opened)


def allocated_bytes(device: DeviceChoice = None) -> int:
    """The device memory that bifovea's objects hold, those behind the functions included."""
    return open_device(selector_of(device))[1].allocated_bytes()
