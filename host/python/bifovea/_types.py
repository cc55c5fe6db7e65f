"""Names for the types of arguments and results."""

import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = Any
"""A DeviceArray, an array of NumPy, PyTorch or CuPy, or any other that speaks DLPack."""

Records: TypeAlias = NDArray[np.void]
"""A structured array. It has columns such as `found["x"]`, and rows such as `found[0].x`."""

Size: TypeAlias = tuple[int, int]
"""Width and height, as in OpenCV."""

Box: TypeAlias = tuple[int, int, int, int]
"""x, y, width and height."""

Colour: TypeAlias = tuple[int, int, int]
"""Red, green and blue."""

FilePath: TypeAlias = str | os.PathLike[str]
