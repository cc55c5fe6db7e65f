"""The source of bifovea._operations: a function and a class for each operation."""

from .words import NOTICE, Operation, declarations, explanation, what_it_takes, wrapped

_HEAD = f'''"""{NOTICE}"""

import math
from typing import Any, Literal

from numpy.typing import ArrayLike, DTypeLike

from . import _pool
from ._calibration import DepthGeometry, StereoRig
from ._devices import DeviceChoice
from ._morphology import CleanUp
from ._operation import DisparityOperation, Operation, TableOperation
from ._operation import as_dtype, as_element, as_geometry, as_matrix, as_taps
from ._tables import Contours, Statistics
from ._types import Array, Box, Records, Size
'''

_ONE = '''

class {kind}({base}):
    """{name}() as an object, which stays built from one call to the next.

{docstring}
    """

    _name = "{name}"
    _takes = "{first}", "{name}"
{flags}
    def __init__({own_parameters}) -> None:
        super().__init__(device{settings})

    def run(self, {typed_arrays}{typed_out}) -> {result}:
        """{summary}"""
        result: {result} = self._run({arrays}{out})
        return result


def {name}({parameters}) -> {result}:
    """{summary}

{docstring}
    """
    settings: dict[str, object] = {{{named}}}
    return _pool.run({kind}, device, settings, {kind}.run, {arrays}{out})
'''

_DEVICE = "device: DeviceChoice = None"
_OUT = "out: Array = None"
_WRITTEN_BY_HAND = {"to_tensor"}


def _docstring(operation: Operation) -> str:
    about = wrapped(f"{what_it_takes(operation)} {operation.details}", "    ")
    each = [
        wrapped(f"{one.name}: {explanation(one)}", "    ", "    ") for one in operation.parameters
    ]
    return "\n\n".join(filter(None, [about, "\n".join(each)]))


def _base(operation: Operation) -> str:
    if operation.python_table:
        return "TableOperation"
    return "DisparityOperation" if operation.takes_disparity else "Operation"


def _result(operation: Operation) -> str:
    if operation.python_table:
        return f"{operation.python_table} | Any"  # A batch gives a list.
    return "list[Array]" if operation.gives_list else "Array"


def _one(operation: Operation) -> str:
    arrays = [array.name for array in operation.inputs]
    typed_arrays = [
        f"{array.name}: Array{' = None' if array.is_optional else ''}" for array in operation.inputs
    ]
    out = [] if operation.gives_list or operation.python_table else [_OUT]
    settings = (
        f', {one.name}=as_{one.kind}({one.name}, "{one.name}")'
        if one.kind in ("element", "taps", "matrix", "dtype", "geometry")
        else f", {one.name}={one.name}"
        for one in operation.parameters
    )
    return _ONE.format(
        name=operation.name,
        kind=operation.python_class or "_" + operation.name.title().replace("_", ""),
        base=_base(operation),
        flags="    _gives_disparity = True\n" if operation.gives_disparity else "",
        summary=operation.summary,
        docstring=_docstring(operation),
        first=arrays[0],
        arrays=", ".join(arrays),
        typed_arrays=", ".join(typed_arrays),
        out=", out=out" if out else "",
        typed_out=f", *, {_OUT}" if out else "",
        result=_result(operation),
        own_parameters=declarations(operation, ["self"], [_DEVICE]),
        parameters=declarations(operation, typed_arrays, [*out, _DEVICE]),
        settings="".join(settings),
        named=", ".join(f'"{one.name}": {one.name}' for one in operation.parameters),
    )


def source(operations: list[Operation]) -> str:
    operations = [one for one in operations if one.name not in _WRITTEN_BY_HAND]
    public = sorted(name for one in operations for name in (one.name, one.python_class) if name)
    return f"{_HEAD}\n__all__ = {public}\n" + "".join(map(_one, operations))
