"""Shows the OpenCL loader the CPU driver of bifovea[cpu], which does not register itself."""

import contextlib
import hashlib
import importlib.metadata
import os
import sys
import tempfile
from pathlib import Path

_SYSTEM_VENDORS = Path("/etc/OpenCL/vendors")


def add_to_list(variable: str, entries: list[str]) -> None:
    given = [entry for entry in os.getenv(variable, "").split(os.pathsep) if entry]
    os.environ[variable] = os.pathsep.join(dict.fromkeys(given + entries))


def _installed_driver() -> Path | None:
    try:
        files = importlib.metadata.files("intel-opencl-rt") or []
    except importlib.metadata.PackageNotFoundError:
        return None
    drivers = (file for file in files if file.name in {"libintelocl.so", "intelocl64.dll"})
    return next((Path(str(file.locate())).resolve() for file in drivers), None)


def _vendors_with(driver: Path) -> Path:
    """ocl-icd reads a single folder, so this one lists the system's drivers too."""
    listed = {file.name: file.read_text() for file in sorted(_SYSTEM_VENDORS.glob("*.icd"))}
    if not listed:
        return driver
    listed["bifovea-cpu.icd"] = f"{driver}\n"
    cache = Path(os.getenv("XDG_CACHE_HOME") or Path.home() / ".cache", "bifovea")
    name = hashlib.sha256(repr(listed).encode()).hexdigest()[:16]
    folder = Path(os.getenv("BIFOVEA_CACHE_DIR") or cache, f"vendors-{name}")
    if not folder.is_dir():
        # Whole or not at all, since other processes may be starting too.
        with contextlib.suppress(OSError):
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft = Path(tempfile.mkdtemp(dir=folder.parent))
            for file, text in listed.items():
                (draft / file).write_text(text)
            draft.rename(folder)
    return folder if folder.is_dir() else _SYSTEM_VENDORS


def offer_cpu_driver() -> None:
    driver = _installed_driver()
    if driver is None:
        return
    if sys.platform == "win32":
        add_to_list("OCL_ICD_FILENAMES", [str(driver)])
        add_to_list("PATH", [str(driver.parent)])
        # A machine with no GPU driver has no loader either.
        os.environ.setdefault("BIFOVEA_OPENCL_LOADER", str(driver.with_name("OpenCL.dll")))
    elif "OCL_ICD_VENDORS" not in os.environ:
        os.environ["OCL_ICD_VENDORS"] = str(_vendors_with(driver))
