"""Writes what comes from the library's descriptions of its operations and parameters.

python -m generate MODULE python FOLDER    the package's _operations.py and _parameters.py
python -m generate MODULE docs FOLDER      the manual's operations.md and parameters.md

MODULE is the file of the compiled bifovea._core.
"""

import argparse
import importlib.machinery
import importlib.util
from pathlib import Path

from . import operations_module, parameters_module, reference_pages


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("module")
    parser.add_argument("what", choices=["python", "docs"])
    parser.add_argument("folder", type=Path)
    given = parser.parse_args()

    # By its file, since the package round it cannot be imported until this has run.
    loader = importlib.machinery.ExtensionFileLoader("_core", given.module)
    core = importlib.util.module_from_spec(
        importlib.machinery.ModuleSpec("_core", loader, origin=given.module)
    )
    loader.exec_module(core)
    operations, tables = core.describe_operations(), core.describe_tables()
    if given.what == "python":
        files = {
            "_operations.py": operations_module.source(operations),
            "_parameters.py": parameters_module.source(tables),
        }
    else:
        files = {
            "operations.md": reference_pages.operations_page(operations),
            "parameters.md": reference_pages.parameters_page(tables),
        }
    for name, text in files.items():
        (given.folder / name).write_text(text, encoding="utf-8", newline="\n")


main()
