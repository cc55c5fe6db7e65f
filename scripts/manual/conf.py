"""Sphinx's settings. scripts/build_docs runs it on what site_sources.py lays out."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.domains.cpp import CPPDomain

import bifovea

project = "bifovea"
release = bifovea.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "breathe"]

html_theme = "furo"
html_show_copyright = False
html_copy_source = False
myst_heading_anchors = 3

default_role = "code"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    "inherited-members": "tuple,int,Exception,BaseException",
}
python_maximum_signature_line_length = 90

breathe_projects = {project: str(Path(__file__).resolve().parents[2] / "build/site-source/xml")}
breathe_default_project = project
breathe_show_include = False  # It would leave out the folder. Each page opens with the right line.
breathe_default_members = ("members", "undoc-members")
# Every header's page declares the namespace anew.
suppress_warnings = ["duplicate_declaration.cpp"]


def definition_of(it: Any) -> ast.FunctionDef | None:
    """Of a function or a constructor, if it was written in Python."""
    function = it.__init__ if inspect.isclass(it) else it
    try:
        node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError):
        return None
    return node if isinstance(node, ast.FunctionDef) else None


def as_written(_app: Any, kind: str, _name: str, it: Any, *_: Any) -> tuple[str, str] | None:
    """Evaluated, `Array` would read as Any, and `ArrayLike` as three lines of NumPy's innards."""
    if kind not in ("function", "method", "class") or not (node := definition_of(it)):
        return None
    arguments = re.sub(r"^(self|cls)\b[^,]*(, )?|: Unpack\[\w+\]", "", ast.unparse(node.args))
    returns = ast.unparse(node.returns) if node.returns and kind != "class" else ""
    return f"({arguments})", returns


def about_keywords(it: Any) -> list[str]:
    node = definition_of(it)
    if not (node and (found := re.search(r"Unpack\[(\w+)Keywords\]", ast.unparse(node.args)))):
        return []
    keywords = getattr(inspect.getmodule(it), f"{found[1]}Keywords").__annotations__
    kind = f"{found[1]}Parameters"
    home = f":class:`~bifovea.{kind}`" if hasattr(bifovea, kind) else "The model's parameter class"
    return [f"Keywords: {', '.join(f'`{name}`' for name in keywords)}. {home} explains them."]


def as_plain_text(
    _app: Any, _kind: str, _name: str, it: Any, _options: Any, lines: list[str]
) -> None:
    """Our docstrings are written for help(), not in reStructuredText. Lists keep their lines."""
    paragraphs = []
    for paragraph in "\n".join(lines).split("\n\n"):
        text = re.sub(
            r"`[^`]*`|([*|])", lambda found: f"\\{found[1]}" if found[1] else found[0], paragraph
        )
        text = re.sub(r"\bSee ([A-Z]\w+)\.(?=\s|$)", r"See :class:`~bifovea.\1`.", text)
        is_list = re.search(r"^( |\w+: )", text, re.MULTILINE)
        paragraphs.append(re.sub(r"(?m)^(?=.)", "| ", text) if is_list else text)
    lines[:] = "\n\n".join(paragraphs + about_keywords(it)).split("\n")


class CppWithoutParameters(CPPDomain):
    """In a search, each function's parameters would crowd out the guides."""

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        return (found for found in super().get_objects() if not found[2].endswith("Param"))


def setup(app: Any) -> None:
    app.add_domain(CppWithoutParameters, override=True)
    app.connect("autodoc-process-signature", as_written)
    app.connect("autodoc-process-docstring", as_plain_text)
