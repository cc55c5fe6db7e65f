"""Your own kernels, in the whole dialect. docs/guide/first-kernel.md teaches it."""

import operator
import re
from collections.abc import Mapping
from typing import Any

from . import _core
from ._device_array import DeviceArray
from ._devices import Device, DeviceChoice, open_device, selector_of
from ._errors import DeviceError, ParameterError
from ._interrupts import interruptibly
from ._kernel_arguments import Parameter, converted

_EXACT = "exp", "log", "pow", "sin", "cos", "atan2"
_MOST_QUOTED_LINES = 5


class Program:
    """Kernels from source, for OpenCL and CUDA alike. It compiles at once, for `device`.

    It compiles again for any other device whose arrays a kernel is given. `defines` are macros, and
    `name` is what errors call the source.
    """

    def __init__(
        self,
        source: str,
        defines: Mapping[str, int | float | str] | None = None,
        *,
        name: str = "source",
        device: DeviceChoice = None,
    ) -> None:
        if not isinstance(source, str):
            raise TypeError(f"source must be the text of the kernels, not {source!r:.80}")
        # An editor may have put a byte-order mark first.
        self._lines = re.split(r"\r\n?|\n", source.removeprefix("\ufeff"))
        self._name = name
        self._macros = {key: _macro(value) for key, value in (defines or {}).items()}
        self._compiled: dict[str, _core.Program] = {}
        self._refuse_inexact()
        self._device = open_device(selector_of(device))[0]
        self._for(self._device)

    def _quote(self, line: int) -> str:
        return f"{self._name}, line {line}: {self._lines[line - 1].strip()}"

    def _refuse_inexact(self) -> None:
        texts = [("\n".join(self._lines), "")] + [(f"; {v}", k) for k, v in self._macros.items()]
        for text, macro in texts:
            if not (found := _core.first_inexact_word(text)):
                continue
            word, line = found
            where = f"the define {macro}" if macro else self._quote(line)
            if word == "double":
                raise ParameterError(f"{where}\nmany integrated GPUs have no double; use float")
            stem = re.sub(r"^(native_|half_|__)|f$", "", word)
            ours = ", ".join(f"exact_{one}" for one in ([stem] if stem in _EXACT else _EXACT))
            raise ParameterError(
                f"{where}\neach driver rounds {word} in its own way, so devices would differ;"
                f' #include "prelude/exact.h" has {ours}'
            )

    def _for(self, device: Device) -> _core.Program:
        if device.id not in self._compiled:
            opened, text = open_device(device.id)[1], "\n".join(self._lines)
            try:
                made = interruptibly(_core.Program, opened, self._name, text, self._macros)
            except DeviceError as error:
                raise DeviceError(self._with_lines(str(error))) from None
            self._compiled[device.id] = made
        return self._compiled[device.id]

    def _with_lines(self, log: str) -> str:
        """Compilers name a line as name:7: or name(7):, and not all of them show it."""
        faults = (text for text in log.splitlines() if "error" in text)
        found = (re.search(rf"{re.escape(self._name)}[:(](\d+)", text) for text in faults)
        lines = dict.fromkeys(int(one[1]) for one in found if one)
        quoted = [self._quote(line) for line in lines if 1 <= line <= len(self._lines)]
        return "\n".join([*quoted[:_MOST_QUOTED_LINES], log])

    def kernel(self, name: str) -> "Kernel":
        """One of its kernels."""
        return Kernel(self, name)


def _macro(value: int | float | str) -> str:
    if isinstance(value, float):
        return f"{float(value)!r}f"
    return value if isinstance(value, str) else str(operator.index(value))


class Kernel:
    """From Program.kernel(). Call it with a grid of groups, and then its arguments.

    The grid is a number of groups, (across, down) or (across, down, deep). Memory is given as
    DeviceArrays. The call does not wait.
    """

    def __init__(self, program: Program, name: str) -> None:
        self._program, self._name = program, name
        self._built: dict[str, tuple[_core.Kernel, list[Parameter]]] = {}
        self._group_size = self._for(program._device)[0].group_size()

    def _for(self, device: Device) -> tuple[_core.Kernel, list[Parameter]]:
        if device.id not in self._built:
            core = _core.Kernel(open_device(device.id)[1], self._program._for(device), self._name)
            declared = core.parameters()
            if declared is None:
                raise ParameterError(
                    f"the parameters of {self._name} cannot be read from its source; declare it"
                    " with KERNEL(items), outside any #if that only a compiler can decide"
                )
            self._built[device.id] = core, [Parameter(*one) for one in declared]
        return self._built[device.id]

    @property
    def name(self) -> str:
        """As in the source."""
        return self._name

    @property
    def group_size(self) -> int:
        """The items of a group, as KERNEL(items) states it."""
        return self._group_size

    def __repr__(self) -> str:
        parameters = self._for(self._program._device)[1]
        return f"<Kernel: {self._name}({', '.join(map(str, parameters))})>"

    def __call__(self, grid: int | tuple[int, ...], /, *arguments: Any, **named: Any) -> None:
        """Enqueues it on the device of its arrays."""
        sides = tuple(grid) if isinstance(grid, tuple | list) else (grid,)
        if not 1 <= len(sides) <= 3 or not all(hasattr(side, "__index__") for side in sides):
            raise TypeError(
                f"the grid comes first, as 1 to 3 whole numbers of groups, not {grid!r:.60}"
            )
        if not all(0 < side < 2**31 for side in sides):
            raise ParameterError(
                f"the grid must have from 1 to {2**31 - 1} groups each way, not {grid}"
            )
        arrays = [one for one in (*arguments, *named.values()) if isinstance(one, DeviceArray)]
        if len(homes := sorted({array.device.id for array in arrays})) > 1:
            raise ParameterError(f"the arrays of {self._name} are on {' and '.join(homes)}")
        core, parameters = self._for(arrays[0].device if arrays else self._program._device)
        across, down, deep = (*map(operator.index, sides), 1, 1)[:3]
        core.launch(across, down, deep, converted(self._name, parameters, arguments, named))
