"""The code blocks of the README and the docs, as cmake/CodeBlocks.cmake extracted them."""

import importlib.util
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import bifovea

ROOT = Path(__file__).resolve().parents[2]
BLOCKS = ROOT / "build/code_blocks"
PROGRAM = ROOT / "build/bin/bifovea"
SLOW_COMMANDS = {"bench", "checkup", "selftest", "train", "tune"}


def blocks(pattern):
    return sorted(BLOCKS.glob(pattern), key=lambda block: int(block.name.split(".")[1]))


def pages_with(language):
    pages = sorted({block.name.split(".")[0] for block in blocks(f"*.{language}")})
    assert pages
    return pages


def commands_of(page):
    """Those that run something of ours."""
    text = "".join(block.read_text() for block in blocks(f"{page}.*.sh")).replace("\\\n", "")
    lines = [shlex.split(line, comments=True) for line in text.splitlines()]
    ours = re.compile(r"(build/bin/)?bifovea$|scripts/|bench/|models/")
    return [words for words in lines if words and ours.match(words[0])]


def run(*words):
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, f"{words}\n{done.stderr}"
    return done.stdout


def squeezed(text):
    return " ".join(text.split())


def test_every_block_of_cpp_or_c_is_quoted_from_a_source_or_run_by_a_test():
    folders = ("algorithms", "bench", "examples", "kernels_cl", "tests")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.[ch][lp]*")]
    sources = squeezed(
        " ".join(f.read_text() for f in files if f.suffix in {".cl", ".cpp", ".hpp"})
    )
    found = [block for block in blocks("*.inc") + blocks("*.c") if not block.match("*.c.inc")]
    assert found
    for block in found:
        included = f'#include "{block.name.removesuffix(".inc")}.inc"'
        assert included in sources or squeezed(block.read_text()) in sources, block.name


def run_commands(page):
    for program, *arguments in commands_of(page):
        if Path(program).name != "bifovea":
            assert (ROOT / program).is_file()
        elif arguments[0] in SLOW_COMMANDS:
            usage = run(PROGRAM, *arguments[: 2 if "compare" in arguments else 1], "--help")
            options = {word for word in arguments if word.startswith("-")}
            assert options <= set(re.findall(r"--?[a-z][a-z-]*", usage))
        else:
            run(PROGRAM, *arguments)


def can_run(code):
    needed = re.findall(r"^(?:import|from) .*?\b(torch|cupy|jax)\b", code, re.MULTILINE)
    has_cuda = any(device.backend == "cuda" for device in bifovea.devices())
    return not needed or (has_cuda and all(map(importlib.util.find_spec, needed)))


@pytest.mark.parametrize(
    "page", sorted({*pages_with("python"), *filter(commands_of, pages_with("sh"))})
)
def test_the_python_and_then_the_commands_of_a_page(page, readers_folder):
    codes = [block.read_text() for block in blocks(f"{page}.*.python")]
    for code in codes:
        compile(code, page, "exec")
    run(sys.executable, "-c", "\n".join(filter(can_run, codes)))
    run_commands(page)


def test_the_generated_pages_are_current(tmp_path):
    generate = [sys.executable, "-B", "-m", "generate", bifovea._core.__file__, "docs", tmp_path]
    subprocess.run(generate, cwd=ROOT / "scripts", check=True)
    pages = list(tmp_path.iterdir())
    assert pages
    for page in pages:
        kept = (ROOT / "docs/reference" / page.name).read_text()
        assert kept == page.read_text(), "run: cmake --build build --target reference_pages"


def test_the_figures_are_those_of_the_benchmark_file():
    run(sys.executable, "-B", ROOT / "scripts/manual/figures.py", "--check")


def test_the_contents_list_every_page():
    contents = (ROOT / "docs/README.md").read_text()
    for page in ROOT.glob("docs/*/*.md"):
        assert f"]({page.parent.name}/{page.name})" in contents


def test_every_link_within_the_project_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in anchors, f"{page.name}: {name}#{anchor}"
