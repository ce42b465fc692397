"""The commands and code that the manual shows do run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", ["README.md", "docs/motifs.md"])
def test_commands(cli, beside_the_examples, page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    commands = [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("motifmir")
    ]
    assert commands
    for command in commands:
        assert cli(*command).status == 0, command


def test_python(beside_the_examples):
    exec("".join(blocks("docs/python.md", "python")), {})
    assert len(list(beside_the_examples.glob("*-from-python/report.html"))) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
