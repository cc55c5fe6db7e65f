"""The site's Python reference, with a page for each kind of job."""

import inspect
import re

from site_pages import directive, menu, write

import bifovea

# A page of the Python reference: its title, the modules whose names it has, and their guides.
PYTHON_PAGES = {
    "Devices, arrays and errors": (
        "bifovea devices device_array device_tensor moving pool",
        "python device-arrays",
    ),
    "Files, video and drawing": ("files video clips drawing", "video"),
    "Operations": (
        "operations operation morphology tables tensor labeling",
        "filters colour-and-geometry measuring labeling",
    ),
    "Stereo and depth": ("stereo calibration depth", "stereo depth"),
    "Motion and tracking": (
        "background motion motion_parameters tracking counting",
        "motion tracking",
    ),
    "Cuts and mattes": (
        "cutout matting graphcut many_labels",
        "cutout matting graphcut many-labels",
    ),
    "Faces and saliency": ("faces training saliency", "faces training saliency"),
    "Your own kernels": ("per_pixel program pipeline compare", "first-kernel kernels pipelines"),
    "Parameter classes": ("parameters", "python"),
}
PYTHON_INTRODUCTION = """Every name is in the package `bifovea`. Signatures use these types:

| type | what it is |
|---|---|
| `Array` | an array of NumPy, PyTorch or CuPy, or a `DeviceArray`; most calls also take a batch |
| `Size`, `Box` | (width, height), and (x, y, width, height) |
| `Records` | a NumPy record array |
| `DeviceChoice` | a `Device`, a selector such as `"cuda"` or `"opencl:1"`, or `None` for the best |
"""


def python_sections(names: list[str]) -> list[str]:
    entries: dict[str, list[str]] = {"Functions": [], "Classes": [], "Constants": []}
    for name in names:
        value = getattr(bifovea, name)
        if inspect.isclass(value):
            entries["Classes"].append(directive(f".. autoclass:: bifovea.{name}"))
        elif callable(value):
            entries["Functions"].append(directive(f".. autofunction:: bifovea.{name}"))
        else:
            entries["Constants"].append(f"`{name}` is `{value!r}`.")
    return [part for title, own in entries.items() if own for part in (f"## {title}", *own)]


def write_python_reference() -> None:
    homes = {module: title for title, page in PYTHON_PAGES.items() for module in page[0].split()}
    names: dict[str, list[str]] = {title: [] for title in PYTHON_PAGES}
    for name in vars(bifovea)["__all__"]:
        module = getattr(getattr(bifovea, name), "__module__", "bifovea")
        names[homes[module.removeprefix("bifovea._")]].append(name)
    pages = []
    for title, (_, guides) in PYTHON_PAGES.items():
        pages.append("python/" + re.sub(r"\W+", "-", title.lower()))
        links = ", ".join(f"[](/docs/guide/{guide}.md)" for guide in guides.split())
        about = f"The guides show these in use: {links}."
        write(f"api/{pages[-1]}.md", f"# {title}", about, *python_sections(names[title]))
    write("api/python.md", "# Python reference", PYTHON_INTRODUCTION, menu(pages, ":maxdepth: 1"))
