"""NVIDIA's NPP, called through ctypes on CuPy's arrays."""

import ctypes
import importlib
from collections.abc import Callable
from typing import Any

LIBRARIES = ("nppc", "nppicc", "nppidei", "nppif", "nppig", "nppim", "nppist")


class Pair(ctypes.Structure):
    """An NppiSize or an NppiPoint."""

    _fields_ = (("x", ctypes.c_int), ("y", ctypes.c_int))


class Rect(ctypes.Structure):
    _fields_ = (("corner", Pair), ("size", Pair))


class Context(ctypes.Structure):
    _fields_ = (
        ("stream", ctypes.c_void_p),
        ("device", ctypes.c_int),
        ("multiprocessors", ctypes.c_int),
        ("threads_per_multiprocessor", ctypes.c_int),
        ("threads_per_block", ctypes.c_int),
        ("shared_bytes_per_block", ctypes.c_size_t),
        ("major", ctypes.c_int),
        ("minor", ctypes.c_int),
        ("stream_flags", ctypes.c_uint),
        ("reserved", ctypes.c_int),
    )


class Npp:
    def __init__(self, cupy: Any) -> None:
        find = importlib.import_module("cuda.pathfinder").load_nvidia_dynamic_lib  # CuPy brings it.
        self._libraries = [ctypes.CDLL(find(name).abs_path) for name in LIBRARIES]
        card = cupy.cuda.runtime.getDeviceProperties(0)
        limits = ("multiProcessorCount", "maxThreadsPerMultiProcessor", "maxThreadsPerBlock")
        names = (*limits, "sharedMemPerBlock", "major", "minor")
        self._context = Context(None, 0, *(card[name] for name in names))
        self._cupy = cupy

    def version(self) -> str:
        function = self._function("nppGetLibVersion")
        function.restype = ctypes.POINTER(ctypes.c_int)
        return ".".join(map(str, function()[:3]))

    def _function(self, name: str) -> Any:
        return next(getattr(one, name) for one in self._libraries if hasattr(one, name))

    def call(self, name: str, *arguments: Any) -> Callable[[], None]:
        """What calls nppi`name`. A list of arrays stands for a table of pointers to them."""
        function = self._function(f"nppi{name}")
        passed = [self._passed(argument) for argument in arguments]
        passed += [self._context] * name.endswith("_Ctx")

        def run(_held: object = arguments) -> None:
            if (status := function(*passed)) < 0:
                raise OSError(f"nppi{name} returned {status}")

        return run

    def scratch(self, name: str, before: tuple[Any, ...], after: tuple[Any, ...] = ()) -> Any:
        """As many bytes as nppi`name` asks for, through the argument between those two lists."""
        count = ctypes.c_size_t()
        self.call(name, *before, ctypes.byref(count), *after)()
        return self._cupy.empty(max(count.value, 1), "u1")

    def _passed(self, argument: Any) -> Any:
        if isinstance(argument, list):
            return (ctypes.c_void_p * len(argument))(*(array.data.ptr for array in argument))
        if isinstance(argument, self._cupy.ndarray):
            return ctypes.c_void_p(argument.data.ptr)
        return ctypes.c_float(argument) if isinstance(argument, float) else argument
