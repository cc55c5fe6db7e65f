"""Writing the Markdown pages from which Sphinx makes the site."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "build/site-source"


def write(name: str, *parts: str) -> None:
    (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
    (SOURCE / name).write_text("\n\n".join(parts) + "\n")


def menu(pages: list[str], *options: str) -> str:
    return "\n".join(["```{toctree}", *options, "", *pages, "```"])


def directive(text: str) -> str:
    return f"```{{eval-rst}}\n{text}\n```"
