"""Finds what the compiled code needs at run time. The package imports this first."""

import importlib
import importlib.util
import re
import sys
from pathlib import Path

from ._cpu_driver import add_to_list, offer_cpu_driver

# Where NVIDIA's wheels put NVRTC, within the namespace package nvidia: CUDA 13, then 12.
_NVRTC_FOLDERS = ("cu13/lib", "cu13/bin/x86_64", "cuda_nvrtc/lib", "cuda_nvrtc/bin")

_DEBIAN_PACKAGES = {
    "libOpenCL.so.1": "ocl-icd-libopencl1",
    "libjpeg.so.62": "libjpeg62-turbo",
    "libjpeg.so.8": "libjpeg-turbo8",
    "libpng16.so.16": "libpng16-16",
    "libz.so.1": "zlib1g",
}


def program() -> Path:
    """The compiled bifovea command."""
    return Path(__file__).parent / "bin" / ("bifovea.exe" if sys.platform == "win32" else "bifovea")


def _offer_nvrtc_wheels() -> None:
    """Adds their folders to the library's search. It loads the one that suits the driver."""
    nvidia = importlib.util.find_spec("nvidia")
    roots = (nvidia.submodule_search_locations or []) if nvidia else []
    wheels = [Path(root, folder) for root in roots for folder in _NVRTC_FOLDERS]
    found = [str(folder) for folder in wheels if any(folder.glob("*nvrtc-builtins*"))]
    if found:
        add_to_list("BIFOVEA_NVRTC_PATH", found)


def _load_compiled_module() -> None:
    try:
        importlib.import_module("._core", __package__)
    except ImportError as error:
        missing = re.match(r"(\S+): cannot open shared object file", str(error))
        if not missing:
            raise
        package = _DEBIAN_PACKAGES.get(missing[1])
        advice = f" (apt install {package})" if package else ""
        raise ImportError(
            f"bifovea needs the system's library {missing[1]}, which is missing. Install it"
            f"{advice}, or use a released wheel, which brings its own."
        ) from None


_offer_nvrtc_wheels()
offer_cpu_driver()
_load_compiled_module()
