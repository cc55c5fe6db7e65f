"""Trains a cascade for any object. docs/guide/training.md has the details."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple, NoReturn, TypeAlias

from . import _core
from ._algorithm import combined
from ._devices import DeviceChoice, open_device, selector_of
from ._errors import ParameterError
from ._faces import Cascade
from ._interrupts import interruptibly
from ._parameters import TrainingKeywords, TrainingParameters
from ._types import Array

if TYPE_CHECKING:
    from typing_extensions import Unpack

Crops: TypeAlias = Iterable[Array] | Mapping[str, Iterable[Array]]


class StageReport(NamedTuple):
    """Where one pose stands after a stage."""

    classifiers: int
    found: float
    """The share of distorted validation crops that pass."""
    passed: float
    """The share of the negatives' windows that reached this stage."""


def _by_pose(crops: Crops) -> Mapping[str, Iterable[Array]]:
    return crops if isinstance(crops, Mapping) else {"the positives": crops}


class CascadeTrainer:
    """Trains a stage at a time, from grey uint8 images on the host.

    `positives` are crops of the object, upright and centred alike, or a dict of such lists with one
    for each pose. `negatives` are pictures without it. `validation`, in the form of `positives`,
    only sets thresholds; by default every tenth crop does.
    """

    def __init__(
        self,
        positives: Crops,
        negatives: Iterable[Array],
        parameters: TrainingParameters | None = None,
        *,
        validation: Crops | None = None,
        device: DeviceChoice = None,
        **keywords: Unpack[TrainingKeywords],
    ) -> None:
        self._parameters = combined(TrainingParameters, parameters, keywords)
        poses = _by_pose(positives)
        held_out = {} if validation is None else _by_pose(validation)
        if not held_out.keys() <= poses.keys():
            raise ParameterError("validation must name the same poses as positives")
        listed = [
            (name, list(crops), list(held_out.get(name, ()))) for name, crops in poses.items()
        ]
        opened = open_device(selector_of(device))[1]
        self._core = interruptibly(
            _core.CascadeTrainer, opened, listed, list(negatives), self._parameters
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("a CascadeTrainer cannot be pickled; keep its checkpoint() instead")

    @property
    def parameters(self) -> TrainingParameters:
        """As it was made."""
        return self._parameters

    @property
    def stages_done(self) -> int:
        """How many stages have been trained."""
        return self._core.stages_done()

    def train_stage(self) -> list[StageReport]:
        """Adds a stage to every pose, and reports on each. Ctrl-C loses only this stage."""
        return [StageReport(*report) for report in self._core.train_stage()]

    def finish(self) -> Cascade:
        """The cascade of the stages so far. Training may go on afterwards."""
        return Cascade(self._core.finish())

    def checkpoint(self) -> bytes:
        """All that resume() needs, once a stage is done."""
        return self._core.checkpoint()

    def resume(self, checkpoint: bytes) -> None:
        """Goes on from a checkpoint of the same examples. `stages` and `false_rate` may differ."""
        self._core.resume(checkpoint)


def train_cascade(
    positives: Crops,
    negatives: Iterable[Array],
    parameters: TrainingParameters | None = None,
    *,
    validation: Crops | None = None,
    device: DeviceChoice = None,
    **keywords: Unpack[TrainingKeywords],
) -> Cascade:
    """A cascade for detect_faces(), trained through all its stages. See CascadeTrainer."""
    trainer = CascadeTrainer(
        positives, negatives, parameters, validation=validation, device=device, **keywords
    )
    for _ in range(trainer.parameters.stages):
        trainer.train_stage()
    return trainer.finish()
