"""Lays out build/site-source for Sphinx: the manual, its menu, and the three generated references.

The pages keep their places relative to one another, so their links need no change.
"""

import re
import shutil
import subprocess
import textwrap
from pathlib import Path

from cpp_reference import write_cpp_reference
from python_reference import write_python_reference
from site_pages import ROOT, SOURCE, menu, write

PROGRAM = ROOT / "build/bin/bifovea"
# So that a search in American spelling finds our pages.
SPELLINGS = {"grey": "gray", "colour": "color", "centre": "center"}


def usage_of(*command: str) -> str:
    return subprocess.check_output([PROGRAM, *command, "--help"], text=True).strip()


def wrapped(line: str) -> str:
    """To the site's width, with what is left over under the column of explanations."""
    return textwrap.fill(line, 84, subsequent_indent=" " * 30, break_on_hyphens=False)


def command_sections(*command: str) -> list[str]:
    usage = usage_of(*command)
    title = " ".join(["bifovea", *command])
    sections = [f"## {title}", "\n".join(["```text", *map(wrapped, usage.splitlines()), "```"])]
    for name in re.findall(r"^  (\w+)  ", usage.partition("Subcommands:")[2], re.MULTILINE):
        sections += command_sections(*command, name)
    return sections


def add_search_words(page: Path) -> None:
    text = page.read_text()
    if words := ", ".join(theirs for ours, theirs in SPELLINGS.items() if ours in text):
        page.write_text(f"---\nmyst: {{html_meta: {{keywords: '{words}'}}}}\n---\n\n{text}")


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
    for page in SOURCE.glob("docs/*/*.md"):
        add_search_words(page)
    write_python_reference()
    write_cpp_reference()
    write("api/commands.md", "# Command reference", *command_sections())
    write_front_page()


if __name__ == "__main__":
    main()
