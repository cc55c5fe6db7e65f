"""The parameters of background models and of what follows them. docs/motion.md compares them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict

from . import _core
from ._algorithm import combined, one_of
from ._morphology import CleanUp
from ._pickling import Value


@dataclass(frozen=True, kw_only=True)
class AdaptiveParameters(Value):
    """A consensus of samples, steadied against shake and changes of exposure."""

    threshold: int = 10
    """The least change that counts, in grey levels, from 1 to 255."""
    absorb_frames: int = 600
    """The longest that a pixel stays foreground, up to 65000."""
    shadows: bool = True


@dataclass(frozen=True, kw_only=True)
class Mog2Parameters(Value):
    """cv2.BackgroundSubtractorMOG2, with its defaults."""

    history: int = 500
    gaussians: int = 5
    """NMixtures, from 1 to 16."""
    background_threshold: float = 16.0
    """VarThreshold."""
    ownership_threshold: float = 9.0
    """VarThresholdGen."""
    background_share: float = 0.9
    """BackgroundRatio."""
    new_variance: float = 15.0
    """VarInit."""
    least_variance: float = 4.0
    """VarMin."""
    most_variance: float = 75.0
    """VarMax."""
    complexity_prior: float = 0.05
    """ComplexityReductionThreshold."""
    shadows: bool = True
    shadow_value: int = 127
    shadow_ratio: float = 0.5
    """ShadowThreshold."""
    learning_rate: float | None = None
    """From 0 to 1; by default it follows `history`."""


@dataclass(frozen=True, kw_only=True)
class GmmParameters(Value):
    """Stauffer and Grimson's mixture. Deviations are in 8-bit grey levels."""

    gaussians: int = 3
    """From 3 to 7."""
    learning_rate: float = 0.002
    background_weight: float = 0.2
    """A match that weighs more is background."""
    new_deviation: float = 10.0
    least_deviation: float = 4.0


class ModelKeywords(TypedDict, total=False):
    threshold: int
    absorb_frames: int
    shadows: bool
    history: int
    gaussians: int
    background_threshold: float
    ownership_threshold: float
    background_share: float
    new_variance: float
    least_variance: float
    most_variance: float
    complexity_prior: float
    shadow_value: int
    shadow_ratio: float
    learning_rate: float | None
    background_weight: float
    new_deviation: float
    least_deviation: float


ModelParameters: TypeAlias = AdaptiveParameters | Mog2Parameters | GmmParameters
ModelChoice: TypeAlias = ModelParameters | Literal["adaptive", "mog2", "gmm"]

_MODELS: dict[str, type[Any]] = {
    "adaptive": AdaptiveParameters,
    "mog2": Mog2Parameters,
    "gmm": GmmParameters,
}


def model_of(model: ModelChoice, keywords: Mapping[str, Any]) -> ModelParameters:
    if isinstance(model, ModelParameters):
        return combined(type(model), model, keywords)
    one_of("model", model, *_MODELS)
    chosen: ModelParameters = combined(_MODELS[model], None, keywords)
    return chosen


def default_clean_up(model: ModelChoice) -> CleanUp:
    """What a MotionDetector does to this model's masks, unless it is told otherwise."""
    return _core.default_clean_up(model_of(model, {}))


@dataclass(frozen=True, kw_only=True)
class MotionParameters(Value):
    """From frames to objects."""

    model: ModelChoice = "adaptive"
    """A name is replaced by that model's defaults."""
    clean_up: CleanUp | None = None
    """By default, default_clean_up(model)."""
    min_area: int = 1
    """A smaller object is not listed, but stays in the mask."""

    def __post_init__(self) -> None:
        self._set("model", model_of(self.model, {}))
        super().__post_init__()


class MotionKeywords(ModelKeywords, total=False):
    model: ModelChoice
    clean_up: CleanUp | None
    min_area: int


def motion_of(
    parameters: MotionParameters | ModelChoice | None, keywords: Mapping[str, Any]
) -> MotionParameters:
    """The keywords are fields of MotionParameters, or of its model's parameters."""
    own = {name: keywords[name] for name in ("model", "clean_up", "min_area") if name in keywords}
    if isinstance(parameters, str | ModelParameters):
        parameters = MotionParameters(model=parameters)
    motion = combined(MotionParameters, parameters, own)
    others = {name: value for name, value in keywords.items() if name not in own}
    return combined(MotionParameters, motion, {"model": model_of(motion.model, others)})


@dataclass(frozen=True, kw_only=True)
class TrackerParameters(Value):
    """How objects are followed."""

    most_missed_frames: int = 30
    """How long a hidden object keeps its id."""


class TrackerKeywords(TypedDict, total=False):
    most_missed_frames: int
