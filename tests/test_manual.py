"""The commands and code that the manual shows do run, and its links lead somewhere."""

import inspect
import re
import shlex
from pathlib import Path

import click
import pandas as pd
import pytest

import motifmir
from motifmir import cytoscape_bridge
from motifmir.cli._main import motifmir as program
from tests.cytoscape.stand_in import StandIn

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    str(path.relative_to(ROOT))
    for pattern in ("*.md", "docs/**/*.md", "examples/*.md", "galaxy/workflows/*/*.md")
    for path in ROOT.glob(pattern)
)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    shown = (line for line in lines if line.split()[:1] == ["motifmir"])
    return [shlex.split(line, comments=True)[1:] for line in shown]


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def follow(cli, beside_the_examples):
    """Run a page's commands in turn, with a stand-in where they would reach Cytoscape."""

    def run(page):
        assert commands(page)
        for command in commands(page):
            if command[0] == "cytoscape":
                with StandIn() as desktop:
                    outcome = cli(*command, "--url", desktop.url)
            else:
                outcome = cli(*command)
            assert outcome.status == 0, (command, outcome.err)

    return run


@pytest.mark.parametrize("page", ["README.md", "docs/motifs.md", "docs/from-meme.md"])
def test_commands_run(follow, page):
    follow(page)


def test_the_motif_tutorial_finds_what_it_says(follow):
    follow("docs/tutorial-motifs.md")
    for folder in ("ctcf", "from-peaks", "from-genes", "against", "again"):
        best = pd.read_table(f"{folder}/motifs.tsv").iloc[0]
        assert (best["name"], best["significant"]) == ("CTCF", True), folder
    best = pd.read_table("ctcf/motifs.tsv").iloc[0]
    assert best["sites"] > 450 and best["central_share"] > 0.5 and best["chains_agree"]
    assert pd.read_table("same.tsv")["target"][0] == "motif_1"


def test_the_groupmir_tutorial_finds_the_two_planted_groups(follow):
    follow("docs/tutorial-groupmir.md")
    for folder in ("groups", "again"):
        found = pd.read_table(f"{folder}/groups.tsv").query("probability >= 0.9")
        assert sorted(found["mirna_names"]) == ["sim-miR-1,sim-miR-2", "sim-miR-3,sim-miR-4"]
    assert pd.read_table("utr-motifs/group_motifs.tsv")["member_seed"].all()


def parse(arguments):
    """Raise what click would, without running the command."""
    command = program
    while isinstance(command, click.Group):
        _, command, arguments = command.resolve_command(click.Context(command), arguments)
    command.make_context(command.name, arguments)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)))
def test_commands_on_the_readers_own_files_are_well_formed(page):
    for command in commands(page):
        parse([re.sub(r"\$\{?\w+\}?", "1", word) for word in command])


def test_an_option_that_does_not_exist_would_be_noticed():
    with pytest.raises(click.NoSuchOption):
        parse(["simulate", "motifs", "-o", "out", "--depth", "3"])


@pytest.mark.parametrize("page", ["docs/python.md", "docs/buffet.md"])
def test_python_runs(beside_the_examples, page):
    code = "".join(blocks(page, "python"))
    assert "motifmir" in code
    exec(code, {})


@pytest.mark.parametrize("package", [motifmir, cytoscape_bridge])
def test_the_api_page_has_every_public_name_with_its_parameters(package):
    entries = re.findall(r"^\| (`.*?`) \|", (ROOT / "docs/python.md").read_text(), re.MULTILINE)
    listed = dict(re.findall(r"`(\w+)(\(.*?\))?`", " ".join(entries)))
    assert set(package.__all__) - listed.keys() == set()
    for name in filter(listed.get, package.__all__):
        parameters = inspect.signature(getattr(package, name)).parameters
        assert listed[name] == f"({', '.join(parameters)})", name


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text(), flags=re.DOTALL)


def anchors(path):
    """Of a page's headings, as GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    """The file and anchor of each link or image that stays within the project."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(path)):
        file, _, anchor = target.partition("#")
        yield (path.parent / file).resolve() if file else path, anchor


def broken_links(path):
    return [
        f"{file.name}#{anchor}"
        for file, anchor in links(path)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES)
def test_links_and_their_anchors_resolve(page):
    assert broken_links(ROOT / page) == []


def test_a_broken_link_would_be_noticed(tmp_path):
    page = tmp_path / "a.md"
    page.write_text('# The `x`: y\n[1](#the-x-y) [2](a.md#z) [3](b.md) <img src="c.png">')
    assert broken_links(page) == ["a.md#z", "b.md#", "c.png#"]


def test_every_page_and_picture_is_linked_to():
    linked = {file for page in PAGES for file, _ in links(ROOT / page)}
    files = (path.resolve() for path in (ROOT / "docs").rglob("*.*"))
    assert [path.name for path in files if path not in linked] == []
