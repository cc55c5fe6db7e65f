"""The source of bifovea._parameters: a dataclass and its keywords for each table."""

from .words import NOTICE, Parameter, Table, annotation, default, explanation

_HEAD = f'''"""{NOTICE}"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypedDict

from ._morphology import CleanUp
from ._parameter_methods import BlockSearch, Search, WithModel
from ._pickling import Value
from ._types import Box, Size
'''

_BASES = {
    "BlockMatchParameters": "BlockSearch",
    "SemiGlobalParameters": "Search",
    "MotionParameters": "WithModel",
}

_MODELS = ("AdaptiveParameters", "Mog2Parameters", "GmmParameters")

_MODEL_TYPES = f"""

ModelParameters: TypeAlias = {" | ".join(_MODELS)}
ModelChoice: TypeAlias = ModelParameters | Literal["adaptive", "mog2", "gmm"]
"""


def _keywords(name: str, parameters: list[Parameter], base: str = "TypedDict") -> str:
    # Of two parameters with one name, the one that may be None has the wider type.
    widest = {one.name: one for one in sorted(parameters, key=lambda one: one.may_be_none)}
    fields = "".join(f"    {name}: {annotation(one)}\n" for name, one in widest.items())
    return f"\n\nclass {name}({base}, total=False):\n{fields}"


def _field(parameter: Parameter) -> str:
    value = default(parameter)
    if parameter.kind == "weights":  # Its class cannot be checked until the package is whole.
        value = f"field(default_factory={annotation(parameter)})"
    declared = f"    {parameter.name}: {annotation(parameter)} = {value}\n"
    return f'{declared}    """{explanation(parameter)}"""\n'


def _dataclass(table: Table) -> str:
    return (
        "\n\n@dataclass(frozen=True, kw_only=True)\n"
        f'class {table.name}({_BASES.get(table.name, "Value")}):\n    """{table.summary}"""\n\n'
        + "".join(map(_field, table.parameters))
    )


def source(tables: list[Table]) -> str:
    models = [table for table in tables if table.name in _MODELS]
    text = f"{_HEAD}\n__all__ = {sorted(table.name for table in tables)}\n"
    text += "".join(map(_dataclass, models)) + _MODEL_TYPES
    text += _keywords("ModelKeywords", [one for table in models for one in table.parameters])
    for table in tables:
        if table in models:
            continue
        text += _dataclass(table)
        if table.name.endswith("Parameters"):
            base = "ModelKeywords" if table.name == "MotionParameters" else "TypedDict"
            text += _keywords(table.name.replace("Parameters", "Keywords"), table.parameters, base)
    return text
