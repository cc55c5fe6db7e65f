"""What all algorithm objects share: they are built for the first image that they get."""

import dataclasses
import threading
from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from . import _core, _pool
from ._batches import first_image
from ._device_array import DeviceArray
from ._devices import Device, DeviceChoice, open_device, selector_of
from ._errors import DeviceError, ParameterError
from ._interrupts import Watched, interruptibly
from ._libraries import library_of
from ._moving import home_of
from ._pickling import Stored, Value, plain
from ._types import Array, Size

Core = TypeVar("Core", bound=_core.Bound)
Parameters = TypeVar("Parameters", bound=Value)
Same = TypeVar("Same", bound="Algorithm[Any]")


class Format(NamedTuple):
    width: int
    height: int
    channels: int
    bits: int

    @property
    def size(self) -> Size:
        return self.width, self.height

    def with_bits(self, bits: int | None) -> "Format":
        """For 16-bit samples of which fewer count."""
        if bits is None or bits == self.bits:
            return self
        if self.bits == 8 or not 9 <= bits <= 16:
            raise ParameterError(
                f"bits must be 8 for uint8 and from 9 to 16 for uint16, not {bits}"
                f" for uint{self.bits}"
            )
        return self._replace(bits=bits)


def combined(
    kind: type[Parameters],
    parameters: Parameters | None,
    keywords: Mapping[str, Any],
    beside: tuple[str, ...] = (),
) -> Parameters:
    """The parameters, or else the defaults, with the keywords on top.

    `beside` are the caller's other keywords, which an error lists too.
    """
    if parameters is not None and not isinstance(parameters, kind):
        raise TypeError(f"parameters must be a {kind.__name__}, not {parameters!r}")
    names = [field.name for field in dataclasses.fields(kind)]
    for keyword in keywords.keys() - names:
        more = f"; the call also takes {', '.join(beside)}" if beside else ""
        raise TypeError(f"{kind.__name__} has no {keyword!r}; it has {', '.join(names)}{more}")
    return kind(**keywords) if parameters is None else dataclasses.replace(parameters, **keywords)


def one_of(name: str, value: object, *choices: object) -> int:
    """Its place among the choices."""
    if value not in choices:
        raise ParameterError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)


class Algorithm(Stored, Generic[Core]):
    """Built at its first call, for that image's shape and device, and again if the shape changes.

    Threads may share an object, and then take turns.
    """

    # The name of its first argument, and the kind of image that _core.describe() allows for it.
    _takes: ClassVar[tuple[str, str]]
    _takes_batches: ClassVar[bool] = False
    # Whether its compiled calls look for signals themselves.
    _heeds_signals: ClassVar[bool] = False
    # Set by whoever gives it only images like its last one, to save it looking.
    _keeps_format = False

    def __init__(self, device: DeviceChoice, **settings: Any) -> None:
        """`settings` are keyword arguments that make an equal object."""
        self._selector = selector_of(device)
        self._settings = {name: plain(value) for name, value in settings.items()}
        self._lock = threading.RLock()
        self._device: Device | None = None
        self._built: tuple[Hashable, Hashable, Core] | None = None
        self._batched: Any = None
        for name in ("bgr", "confidence", "fill", "masks", "raw_masks"):
            if not isinstance(self._settings.get(name, False), bool):
                raise TypeError(f"{name} must be True or False, not {self._settings[name]!r}")

    @property
    def parameters(self) -> Any:
        """Its parameter object, where the algorithm has one."""
        if "parameters" not in self._settings:
            raise AttributeError(f"a {type(self).__name__} has no parameter object")
        return self._settings["parameters"]

    @property
    def device(self) -> Device:
        """The device that it runs on. Before its first call, the one that NumPy arrays get."""
        return self._device or open_device(self._selector)[0]

    def to(self: Same, device: DeviceChoice) -> Same:
        """A copy, with what it has learnt, that runs on `device`."""
        return cast(Same, self._from_state({**self._state(), "device": device}))

    def synchronize(self) -> None:
        """Waits for its work on CUDA arrays, and lets go of them."""
        if self._built:
            self._built[2].synchronize()

    def __copy__(self: Same) -> Same:
        return self.to(self._device or self._selector)

    def __deepcopy__(self: Same, memo: object) -> Same:
        return self.__copy__()

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in self._settings.items())
        return f"{type(self).__name__}({', '.join(settings)})"

    def _state(self) -> dict[str, Any]:
        return dict(self._settings)

    def _build(self, device: _core.Device, image: Format) -> Core:
        raise NotImplementedError

    def _needs(self, image: Format) -> Hashable:
        """Images with equal needs share a compiled object."""
        return image

    def _ready(self, array: Array) -> Core:
        """The compiled object for this first argument."""
        built = self._built
        if built and self._keeps_format:
            return built[2]
        signature = library_of(array, self._takes[0]).signature(array)
        if built and built[0] == signature and signature is not None:
            return built[2]
        del built  # Its memory may be needed.
        *described, card = _core.describe(array, *self._takes)
        home = array.device.id if isinstance(array, DeviceArray) else None
        return self._ready_for(Format(*described), f"cuda:{card}" if card >= 0 else home, signature)

    def _ready_for(
        self, image: Format, home: str | None = None, signature: Hashable = None
    ) -> Core:
        with self._lock:
            needs = self._needs(image)
            if self._built and self._built[1] == needs:
                core = self._built[2]
            else:
                self._built = None
                core = self._new_core(image, home)
            self._built = signature, needs, core
            return core

    def _new_core(self, image: Format, home: str | None) -> Core:
        return cast(Core, self._compile(lambda device: self._build(device, image), home))

    def _build_batched(self, device: _core.Device) -> Any:
        raise NotImplementedError

    def _ready_for_batch(self, images: Array) -> Any:
        """The compiled object for batches, which follows their shapes by itself."""
        with self._lock:
            if self._batched is None:
                name = self._takes[0]
                home = home_of(first_image(images, name), name)
                self._batched = self._compile(self._build_batched, home)
            return self._batched

    def _compile(self, build: Callable[[_core.Device], object], home: str | None) -> object:
        """`home` is the device of the first array, if it lies on one."""
        chosen = self._device.id if self._device else self._selector
        device, opened = open_device(chosen or home)
        try:
            core = interruptibly(build, opened)
        except DeviceError:
            if not _pool.release_all():
                raise
            core = interruptibly(build, opened)
        self._device = device
        # CUDA compiles nothing later, and its work must start on the caller's thread.
        if device.backend == "cuda" or self._heeds_signals:
            return core
        return Watched(core)

    def _last(self) -> Core:
        """The compiled object of the last call."""
        built = self._built
        if built is None:
            raise ParameterError(f"the {type(self).__name__} has not been run yet")
        return built[2]
