"""A video for each burst of motion. See docs/guide/tracking.md."""

from __future__ import annotations

from pathlib import Path

from . import _core
from ._files import swapped
from ._types import Array, FilePath
from ._video import in_top_bits, rate_of, require_bits


class ClipRecorder:
    """Saves each burst of motion in `folder`, from `lead` seconds before it to `tail` after it.

    A clip is named by the time at which its motion began: in the video, or by the clock in UTC if
    `is_live`. It appears when it is complete, and replaces no file. The last one is completed by
    close(), or at the end of a `with` block. `bgr` and `bits` are as for a VideoWriter.
    """

    def __init__(
        self,
        folder: FilePath,
        fps: float = 25,
        *,
        lead: float = 2,
        tail: float = 2,
        ending: str = ".mp4",
        is_live: bool = False,
        bgr: bool = False,
        bits: int = 16,
    ) -> None:
        self._bgr, self._bits = bgr, require_bits(bits)
        self._core = _core.ClipRecorder(folder, *rate_of(fps), lead, tail, ending, is_live)

    def add(self, image: Array, time: float, has_motion: bool) -> Path | None:
        """Takes every frame, with its time in seconds. Returns a clip that is now complete.

        Motion must last three frames to start a clip.
        """
        picture = swapped(in_top_bits(image, self._bits), self._bgr)
        return self._core.add(picture, time, bool(has_motion))

    def close(self) -> Path | None:
        """Completes the clip that is open, and returns it."""
        return self._core.close()

    def __enter__(self) -> ClipRecorder:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
