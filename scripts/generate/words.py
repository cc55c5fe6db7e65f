"""How a description reads in Python and in prose.

host/python/core/bindings/descriptions.cpp has the fields.
"""

import math
import textwrap
from collections.abc import Iterable
from types import SimpleNamespace
from typing import TypeAlias

Parameter: TypeAlias = SimpleNamespace
Operation: TypeAlias = SimpleNamespace
Table: TypeAlias = SimpleNamespace

NOTICE = "Generated from the descriptions in algorithms/. Change those, and not this file."

_ANNOTATIONS = {
    "flag": "bool",
    "integer": "int",
    "number": "float",
    "size": "Size | int",
    "dtype": "DTypeLike",
    "box": "Box",
    "taps": "ArrayLike",
    "matrix": "ArrayLike",
    "element": "ArrayLike",
    "clean_up": "CleanUp",
    "geometry": "DepthGeometry | StereoRig",
    "weights": "ChannelWeights",
    "model": "ModelChoice",
}


def annotation(parameter: Parameter) -> str:
    names = f"Literal{parameter.choices}".replace("'", '"') if parameter.choices else None
    plain = " | ".join(filter(None, [_ANNOTATIONS.get(parameter.kind), names]))
    return f"{plain} | None" if parameter.may_be_none else plain


def default(parameter: Parameter) -> str:
    if parameter.kind == "weights":
        return "ChannelWeights()"
    value = "adaptive" if parameter.kind == "model" else parameter.default
    return "math.inf" if value == math.inf else repr(value).replace("'", '"')


def one_of(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} or {last}" if others else last


def explanation(parameter: Parameter) -> str:
    rules = one_of(f'"{name}"' for name in parameter.choices) if parameter.choices else ""
    if rules and parameter.kind == "number":
        rules = f"a number, or {rules}"
    rules = rules or parameter.rules
    return f"{parameter.help}. {rules[0].upper()}{rules[1:]}." if rules else f"{parameter.help}."


def what_it_takes(operation: Operation) -> str:
    sentences = []
    for array in operation.inputs:
        counts = "1 to 4" if array.channels == [1, 2, 3, 4] else one_of(array.channels)
        channels = "1 channel" if counts == "1" else f"{counts} channels"
        named = f"`{array.name}`, if given," if array.is_optional else f"`{array.name}`"
        sentences.append(f"{named} is {one_of(array.elements)}, with {channels}.")
    return " ".join(sentences)


def wrapped(text: str, indent: str = "", hanging: str = "") -> str:
    return textwrap.fill(
        text, 100, initial_indent=indent, subsequent_indent=indent + hanging, break_on_hyphens=False
    )


def declarations(operation: Operation, before: list[str], after: list[str]) -> str:
    """Its parameters between those two lists. The second are taken only by name."""

    def declared(parameter: Parameter) -> str:
        typed = f"{parameter.name}: {annotation(parameter)}"
        return typed if parameter.is_required else f"{typed} = {default(parameter)}"

    by_place = [declared(one) for one in operation.parameters if not one.is_keyword]
    by_name = [declared(one) for one in operation.parameters if one.is_keyword] + after
    return ", ".join([*before, *by_place, *(["*", *by_name] if by_name else [])])
