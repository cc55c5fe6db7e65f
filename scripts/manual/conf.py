"""Sphinx's settings. scripts/build_docs runs it on what site_sources.py lays out."""

import re
from pathlib import Path
from typing import Any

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
breathe_default_members = ("members", "undoc-members")
# Every header's page declares the namespace anew.
suppress_warnings = ["duplicate_declaration.cpp"]


def as_plain_text(
    _app: Any, _kind: str, _name: str, _it: Any, _options: Any, lines: list[str]
) -> None:
    """Our docstrings are written for help(), not in reStructuredText. Lists keep their lines."""
    paragraphs = []
    for paragraph in "\n".join(lines).split("\n\n"):
        text = re.sub(
            r"`[^`]*`|([*|])", lambda found: f"\\{found[1]}" if found[1] else found[0], paragraph
        )
        is_list = re.search(r"^( |\w+: )", text, re.MULTILINE)
        paragraphs.append(re.sub(r"(?m)^(?=.)", "| ", text) if is_list else text)
    lines[:] = "\n\n".join(paragraphs).split("\n")


def setup(app: Any) -> None:
    app.connect("autodoc-process-docstring", as_plain_text)
