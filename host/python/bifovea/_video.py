"""Reading and writing video. docs/guide/video.md shows how."""

from __future__ import annotations

import atexit
import math
import os
import sys
import threading
import warnings
import weakref
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._algorithm import one_of
from ._device_array import wrap
from ._devices import DeviceChoice, open_device, selector_of
from ._errors import Error, ParameterError
from ._files import swapped
from ._types import Array, FilePath, Size

Decode = Literal["auto", "hardware", "software"]
_DECODES = ("auto", "hardware", "software")


class VideoFrame(NamedTuple):
    """An upright grey or RGB image, and its time in seconds from the first frame."""

    image: Any
    time: float


class _Reader:
    """The decoding thread's handle, which must not outlive the drivers or cross a fork."""

    everyone: ClassVar[weakref.WeakSet[_Reader]] = weakref.WeakSet()
    is_exiting = False

    def __init__(self, *options: Any) -> None:
        self.core = _core.VideoReader()
        self.everyone.add(self)
        self.wait(self.core.open, *options, depth=1)

    def wait(self, call: Callable[..., Any], *arguments: Any, depth: int = 0) -> Any:
        """Makes a call that waits for the source, and passes on its notes as warnings."""
        try:
            return call(*arguments)
        except Error:
            if self.is_exiting and threading.current_thread().daemon:
                raise SystemExit from None  # It ends the thread with no traceback.
            raise
        finally:
            for text in self.core.take_notes():
                advice = "; stored=True keeps it" if text.endswith("frames is dropped") else ""
                warnings.warn(text + advice, stacklevel=3 + depth)


@atexit.register
def _close_all() -> None:
    _Reader.is_exiting = True
    for reader in list(_Reader.everyone):
        reader.core.close()


def _abandon_all() -> None:
    for reader in list(_Reader.everyone):
        reader.core.abandon()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_abandon_all)


class Video:
    """What open_video() returns: an iterator of VideoFrames. It decodes a few frames ahead."""

    def __init__(self, reader: _Reader, bgr: bool) -> None:
        self._reader = reader
        self._bgr = bgr

    def read(self) -> VideoFrame | None:
        """The next frame, or None at the end.

        A damaged file, a timeout or a download that is cut short raises a FileError, after the
        frames before it.
        """
        taken = self._reader.wait(self._reader.core.next, self._bgr)
        if taken is None:
            return None
        pixels, time = taken
        image = wrap(pixels) if isinstance(pixels, _core.Pixels) else swapped(pixels, self._bgr)
        return VideoFrame(image, time)

    def close(self) -> None:
        """Stops decoding, and lets go of the source. Its frames stay valid."""
        self._reader.core.close()

    def __iter__(self) -> Video:
        return self

    def __next__(self) -> VideoFrame:
        frame = self.read()
        if frame is None:
            raise StopIteration
        return frame

    def __enter__(self) -> Video:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        (width, height), fps = self.size, self.fps
        return f"<Video: {self.name}, {width}x{height}, {fps:g} a second, by {self.decoder}>"

    def _fact(self, name: str) -> Any:
        return self._reader.core.info()[name]

    @property
    def name(self) -> str:
        """The source as it was given, but with no password."""
        return str(self._fact("name"))

    @property
    def size(self) -> tuple[int, int]:
        """The first frame's width and height."""
        width, height = self._fact("size")
        return width, height

    @property
    def bits(self) -> int:
        """Those that count of a sample: 8, or up to 16 in uint16."""
        return int(self._fact("bits"))

    @property
    def fps(self) -> float:
        """Frames a second: the average if it varies, and 25 if the source does not say."""
        return float(self._fact("fps"))

    @property
    def estimated_frames(self) -> int | None:
        """As the file states it or its length suggests."""
        count: int | None = self._fact("estimated_frames")
        return count

    @property
    def is_live(self) -> bool:
        """Whether it is a camera, or a URL that states no length."""
        return bool(self._fact("is_live"))

    @property
    def decoder(self) -> str:
        """One of "nvdec", "vaapi" and "software"."""
        return str(self._fact("decoder"))

    @property
    def decoder_reason(self) -> str:
        """Why that one."""
        return str(self._fact("decoder_reason"))

    @property
    def dropped_frames(self) -> int:
        """Those that a live source has dropped so far, because they were not read in time."""
        return int(self._fact("dropped_frames"))

    @property
    def damaged_frames(self) -> int:
        """Those of a URL or camera that have lost pixels so far. They are still given."""
        return int(self._fact("damaged_frames"))

    @property
    def reconnections(self) -> int:
        """So far."""
        return int(self._fact("reconnections"))


def open_video(
    source: FilePath,
    *,
    device: DeviceChoice = None,
    decode: Decode = "auto",
    size: Size | None = None,
    timeout: float | None = None,
    reconnect: bool = False,
    attempts: int | None = None,
    bgr: bool = False,
    stored: bool = False,
) -> Video:
    """Opens a video file, a folder of pictures, a URL, a camera such as /dev/video0, or "-".

    Frames are NumPy arrays. With a `device`, such as "auto", they are DeviceArrays on it, and its
    video decoder makes them where it can; `decode` may insist on that or forbid it. `size` scales
    them to a width and height.

    A URL or camera may be silent for `timeout` seconds (10). With `reconnect` it is opened again
    when it fails or closes, at most `attempts` times in a row. `stored` is as for read_frames().
    """
    one_of("decode", decode, *_DECODES)
    if isinstance(source, int):
        raise TypeError(f'a camera is opened by its name, such as "/dev/video{source}"')
    selector = selector_of(device)
    reader = _Reader(
        source, _DECODES.index(decode), size, timeout, reconnect, attempts, stored, True
    )
    reader.wait(reader.core.await_first_frame)
    reader.wait(reader.core.start, None if device is None else open_device(selector)[1], True)
    return Video(reader, bgr)


def read_frames(
    path: FilePath, *, bgr: bool = False, stored: bool = False
) -> Iterator[NDArray[Any]]:
    """Every frame of what open_video() reads, as NumPy arrays with no times.

    Frames of one size are all grey or all colour, like the first of them, unless `stored`. There
    is a warning if that drops colour, if a picture is passed over, or if the order is in doubt.
    """
    options = (path, _DECODES.index("software"), None, None, False, None, stored, False)
    first_process, opened = os.getpid(), _Reader(*options)

    def frames() -> Iterator[NDArray[Any]]:
        reader = opened if os.getpid() == first_process else _Reader(*options)
        reader.core.start(None, False)
        with Video(reader, bgr) as video:
            yield from (frame.image for frame in video)

    return frames()


def rate_of(fps: float) -> tuple[int, int]:
    """So many frames in so many seconds."""
    if not (math.isfinite(fps) and 0.001 <= fps <= 1_000_000):
        raise ParameterError(f"fps must be from 0.001 to 1000000, not {fps}")
    return Fraction(float(fps)).limit_denominator(1001).as_integer_ratio()


def require_bits(bits: int) -> int:
    if not 8 <= bits <= 16:
        raise ParameterError(f"bits must be from 8 to 16, not {bits}")
    return bits


def in_top_bits(image: Array, bits: int) -> Array:
    if bits < 16 and str(image.dtype).endswith("uint16"):
        return np.minimum(np.asarray(image), 2**bits - 1) << (16 - bits)
    return image


class VideoWriter:
    """Writes frames of one size to a file whose ending picks the format, such as .mp4 or .y4m.

    Of uint16 frames it keeps the top 8 of `bits` bits; a Video's `bits` says how many count.

    The file appears at close(), or at the end of a `with` block. If the block raises anything but
    KeyboardInterrupt, an older file stays as it was.
    """

    _core: _core.VideoWriter | None = None

    def __init__(
        self, path: FilePath, fps: float = 25, *, bgr: bool = False, bits: int = 16
    ) -> None:
        self._bits = require_bits(bits)
        self._core = _core.VideoWriter(path, *rate_of(fps))
        self._path = path
        self._has_frames = False
        self._bgr = bgr

    def write(self, frame: Array | VideoFrame) -> None:
        """Takes a grey or colour image, on the host or a device."""
        if self._core is None:
            raise ParameterError("the VideoWriter is closed")
        image = frame.image if isinstance(frame, VideoFrame) else frame
        self._core.write(swapped(in_top_bits(image, self._bits), self._bgr))
        self._has_frames = True

    def close(self) -> None:
        """Finishes the file and puts it in place."""
        core, self._core = self._core, None
        if core is not None:
            core.close()

    def __enter__(self) -> VideoWriter:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if kind is None or (kind is KeyboardInterrupt and self._has_frames):
            self.close()
        self._core = None

    def __del__(self) -> None:
        if self._core is not None:
            warnings.warn(
                f"{self._path} was not written: its VideoWriter was never closed", stacklevel=1
            )
