"""Lays out build/site-source for Sphinx: the manual, its menu, and the three generated references.

The pages keep their places relative to one another, so their links need no change.
"""

import inspect
import re
import shutil
import subprocess
from pathlib import Path

import bifovea

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "build/site-source"
PROGRAM = ROOT / "build/bin/bifovea"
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


def write(name: str, *parts: str) -> None:
    (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
    (SOURCE / name).write_text("\n\n".join(parts) + "\n")


def menu(pages: list[str], *options: str) -> str:
    return "\n".join(["```{toctree}", *options, "", *pages, "```"])


def directive(text: str) -> str:
    return f"```{{eval-rst}}\n{text}\n```"


def usage_of(*command: str) -> str:
    return subprocess.check_output([PROGRAM, *command, "--help"], text=True).strip()


def command_sections(*command: str) -> list[str]:
    usage = usage_of(*command)
    sections = [f"## {' '.join(['bifovea', *command])}\n\n```text\n{usage}\n```"]
    for name in re.findall(r"^  (\w+)  ", usage.partition("Subcommands:")[2], re.MULTILINE):
        sections += command_sections(*command, name)
    return sections


def python_sections() -> list[str]:
    entries: dict[str, list[str]] = {"function": [], "class": [], "data": []}
    for name in vars(bifovea)["__all__"]:
        value = getattr(bifovea, name)
        kind = "class" if inspect.isclass(value) else "function" if callable(value) else "data"
        described = directive(f".. auto{kind}:: bifovea.{name}")
        entries[kind].append(f"`{name}` is `{value!r}`." if kind == "data" else described)
    titles = ("## Functions", "## Classes", "## Constants")
    return [
        part
        for title, kind in zip(titles, entries, strict=True)
        for part in (title, *entries[kind])
    ]


def write_header_page(header: Path) -> None:
    """A header opens with what it is for, and an indented example, which is Markdown as it is."""
    opening = header.read_text().partition("#pragma once")[0]
    about = re.sub(r"^// ?", "", opening, flags=re.MULTILINE)
    about = re.sub(r"docs/(\w+/([\w-]+)\.md)", r"[\2](/docs/\1)", about)
    about = re.sub(r"<bifovea/(\w+)\.hpp>", r"[\1.hpp](\1.md)", about)
    declarations = directive(f".. doxygenfile:: {header.name}")
    write(
        f"api/cpp/{header.stem}.md",
        f"# {header.name}",
        f"`#include <bifovea/{header.name}>`",
        about,
        declarations,
    )


def write_references() -> None:
    write("api/python.md", "# Python reference", *python_sections())
    write("api/commands.md", "# Command reference", *command_sections())
    subprocess.run(["doxygen", "-"], input=DOXYFILE, text=True, check=True)
    for header in HEADERS:
        write_header_page(header)
    pages = [f"cpp/{header.stem}" for header in HEADERS]
    write(
        "api/headers.md",
        "# C++ reference",
        "Everything is in `namespace bifovea`.",
        menu(pages, ":maxdepth: 1"),
    )


def write_front_page() -> None:
    """The README, with a menu for each heading of the contents."""
    menus = []
    for group in (ROOT / "docs/README.md").read_text().split("\n## ")[1:]:
        title = group.partition("\n")[0]
        pages = [f"docs/{page}" for page in re.findall(r"\]\((.+?)\.md\)", group)]
        if title == "Reference":
            pages = ["api/python", "api/headers", "api/commands", *pages]
        menus.append(menu(pages, ":hidden:", f":caption: {title}"))
    write("index.md", (ROOT / "README.md").read_text(), *menus)


def main() -> None:
    shutil.rmtree(SOURCE, ignore_errors=True)
    shutil.copytree(ROOT / "docs", SOURCE / "docs")
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for link in re.findall(r"\]\(([\w./-]+)\)", page.read_text()):
            target = SOURCE / (page.parent / link).resolve().relative_to(ROOT)
            if not target.exists():  # A source file, which the site offers for download.
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(page.parent / link, target)
    for name in ("docs/README.md", "tests/released/README.md"):
        write(name, "---\norphan: true\n---", (ROOT / name).read_text())
    write_references()
    write_front_page()


if __name__ == "__main__":
    main()
