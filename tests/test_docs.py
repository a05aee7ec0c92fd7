"""The examples in the README and the docs. `...` stands for any text."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from support import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture(autouse=True)
def folder_with_the_examples(tmp_path, monkeypatch):
    [record] = blocks(ROOT / "docs" / "records.md", "ply")
    (tmp_path / "game.ply").write_text(record, "utf-8")
    [game] = blocks(ROOT / "docs" / "your-own-game.md", "python")
    (tmp_path / "heap.py").write_text(game, "utf-8")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    results = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert results.attempted and not results.failed


COMMANDS = [
    example.partition("\n")[::2]
    for page in PAGES
    for block in blocks(page, "console")
    for example in re.split(r"^\$ plywise ", block, flags=re.MULTILINE)[1:]
]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("command", "expected"), COMMANDS, ids=[command for command, _ in COMMANDS]
)
def test_command_examples(command, expected):
    result = run(*shlex.split(command))
    printed = result.stdout + result.stderr
    assert doctest.OutputChecker().check_output(expected, printed, FLAGS), printed
    assert result.returncode == (2 if expected.startswith("plywise: ") else 0)


def anchors_of(page):
    """As GitHub makes them of the headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall("^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in PAGES[0].read_text("utf-8") for page in PAGES[1:])
