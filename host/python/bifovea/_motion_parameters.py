"""From names and keywords to the parameters of a background model."""

from collections.abc import Mapping
from typing import Any

from . import _core
from ._algorithm import combined, one_of
from ._morphology import CleanUp
from ._parameters import (
    AdaptiveParameters,
    GmmParameters,
    ModelChoice,
    ModelParameters,
    Mog2Parameters,
    MotionParameters,
)

_MODELS: dict[str, type[Any]] = {
    "adaptive": AdaptiveParameters,
    "mog2": Mog2Parameters,
    "gmm": GmmParameters,
}
_OWN_KEYWORDS = "model", "clean_up", "min_area"


def model_of(model: ModelChoice, keywords: Mapping[str, Any]) -> ModelParameters:
    if isinstance(model, ModelParameters):
        return combined(type(model), model, keywords)
    one_of("model", model, *_MODELS)
    chosen: ModelParameters = combined(_MODELS[model], None, keywords)
    return chosen


def default_clean_up(model: ModelChoice) -> CleanUp:
    """What a MotionDetector does to this model's masks, unless it is told otherwise."""
    return _core.default_clean_up(model_of(model, {}))


def motion_of(
    parameters: MotionParameters | ModelChoice | None, keywords: Mapping[str, Any]
) -> MotionParameters:
    """The keywords are fields of MotionParameters, or of its model's parameters."""
    own = {name: keywords[name] for name in _OWN_KEYWORDS if name in keywords}
    if isinstance(parameters, str | ModelParameters):
        parameters = MotionParameters(model=parameters)
    motion = combined(MotionParameters, parameters, own)
    others = {name: value for name, value in keywords.items() if name not in own}
    model = model_of(motion.model, {})
    model = combined(type(model), model, others, beside=_OWN_KEYWORDS)
    return combined(MotionParameters, motion, {"model": model})
