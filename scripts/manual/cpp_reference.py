"""The site's C++ reference, with a page for each public header."""

import re
import subprocess
from pathlib import Path

from site_pages import ROOT, SOURCE, directive, menu, write

HEADERS = sorted(ROOT.glob("[abhr]*/include/bifovea/*.hpp"), key=lambda header: header.name)

DOXYFILE = f"""
INPUT = {" ".join(f'"{header}"' for header in HEADERS)}
OUTPUT_DIRECTORY = "{SOURCE}"
EXCLUDE_SYMBOLS = std::* *::detail *::backend *::raw *::bench CUstream_st
EXTRACT_ALL = YES
GENERATE_XML = YES
GENERATE_HTML = NO
GENERATE_LATEX = NO
XML_PROGRAMLISTING = NO
AUTOLINK_SUPPORT = NO
QUIET = YES
WARNINGS = NO
"""


def opening_of(header: Path) -> str:
    return re.sub(r"^// ?", "", header.read_text().partition("#pragma once")[0], flags=re.MULTILINE)


def header_row(header: Path) -> str:
    first_sentence = re.split(r"\.(?:\s|$)|; |, which docs/", opening_of(header))[0].replace(
        "\n", " "
    )
    purpose = re.sub(r"<bifovea/\w+\.hpp>", r"`\g<0>`", first_sentence)
    return f"| [{header.name}](cpp/{header.stem}.md) | {purpose} |"


def write_header_page(header: Path) -> None:
    """A header opens with what it is for, and an indented example, which is Markdown as it is."""
    about = re.sub(r"docs/(\w+/([\w-]+)\.md)", r"[\2](/docs/\1)", opening_of(header))
    about = re.sub(r"<bifovea/(\w+)\.hpp>", r"[\1.hpp](\1.md)", about)
    declarations = directive(f".. doxygenfile:: {header.name}")
    write(
        f"api/cpp/{header.stem}.md",
        f"# {header.name}",
        f"`#include <bifovea/{header.name}>`",
        about,
        declarations,
    )


def write_cpp_reference() -> None:
    subprocess.run(["doxygen", "-"], input=DOXYFILE, text=True, check=True)
    for header in HEADERS:
        write_header_page(header)
    pages = [f"cpp/{header.stem}" for header in HEADERS]
    write(
        "api/headers.md",
        "# C++ reference",
        "Everything is in `namespace bifovea`.",
        "\n".join(["| header | what it is for |", "|---|---|", *map(header_row, HEADERS)]),
        menu(pages, ":hidden:"),
    )
