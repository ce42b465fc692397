"""The Galaxy suite stays in step with the command line. These checks need no server."""

import configparser
import copy
import re
import zipfile

import click
import pytest
import yaml

from motifmir import __version__
from tests.galaxy_suite.drift import ROOT, TOOLS, WRAPPERS, commands, drift, load, name_of

COMMANDS = commands()
WORKFLOWS = sorted(path.name for path in (ROOT / "galaxy" / "workflows").iterdir())


def test_every_command_has_a_tool_and_every_tool_is_in_the_local_galaxy():
    wrapped = {name.replace("-", "_") for name in COMMANDS} - {"warmup"}
    assert set(TOOLS) == wrapped | {"chains"}
    panel = re.search(r"SECTIONS = \{(.*?)\}", (ROOT / "galaxy/configuration.py").read_text(), re.S)
    assert sorted(" ".join(re.findall(r': "(.*)"', panel[1])).split()) == TOOLS


@pytest.mark.parametrize("tool", TOOLS)
def test_options_defaults_and_version_are_those_of_the_command(tool):
    assert drift(tool, load(tool), COMMANDS.get(tool.replace("_", "-")), __version__) == []


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda o: o.update(new=click.Option(["--new"])), "--new is not in the wrapper"),
        (lambda o: o.pop("palindromes"), "--palindromes is not an option"),
        (lambda o: setattr(o["motifs"], "default", 4), "--motifs: the default"),
        (lambda o: setattr(o["top"], "default", 500), "--top: the default"),
        (lambda o: setattr(o["sites"], "default", "any"), "--sites: the default"),
        (lambda o: setattr(o["sites"], "type", click.Choice(["any"])), "--sites: the choices"),
        (lambda o: setattr(o["window"], "type", click.FLOAT), "--window: integer in the form"),
    ],
)
def test_a_changed_option_is_noticed(change, complaint):
    options = {option.name: copy.copy(option) for option in COMMANDS["discover"].params}
    change(options)
    changed = click.Command("discover", params=list(options.values()))
    (found,) = drift("discover", load("discover"), changed, __version__)
    assert found.startswith(complaint)


def test_a_new_version_is_noticed():
    assert drift("scan", load("scan"), COMMANDS["scan"], "9.9") == ["the version is not 9.9"]


@pytest.mark.parametrize("tool", TOOLS)
def test_text_reaches_the_shell_only_through_the_quoting_function(tool):
    source = load(tool)
    unquoted = re.sub(r"\$option\('[\w-]+', \$[\w.]+\)", "", source.parse_command())
    assert "shlex.quote(str($value))" in unquoted or tool == "chains"
    for param in source.root.xpath("inputs//param[@type='text']"):
        assert not re.search(rf"\$(\w+\.)*{name_of(param)}\b", unquoted)
        assert param.find("validator") is not None


def test_no_form_holds_an_address():
    source = load("cytoscape")
    assert re.findall(r"--url (\S+)", source.parse_command()) == ['"\\$MOTIFMIR_CYTOSCAPE_URL"']
    assert not source.root.xpath("inputs//param[@argument='--url']")


def fields(element, state, prefix=""):
    """The path of each field of a form, and whether a workflow's `state` fills it."""
    for child in element.xpath("param | repeat | section | conditional"):
        name = name_of(child)
        if child.tag in ("param", "repeat"):
            yield prefix + name, name in state
            continue
        inner = state.get(name, {})
        case = inner.get(name_of(child.find("param")), "") if child.tag == "conditional" else ""
        for part in child.xpath(". | when[@value=$case]", case=case):
            yield from fields(part, inner, f"{prefix}{name}|")


@pytest.mark.parametrize("name", WORKFLOWS)
def test_workflows_use_this_version_of_the_tools_and_fill_every_field(name):
    """Galaxy greets the user of a workflow with a warning for each field that it leaves out."""
    workflow = yaml.safe_load((ROOT / "galaxy" / "workflows" / name / f"{name}.yml").read_text())
    assert workflow["release"] == __version__
    for step in workflow["steps"].values():
        source = load(step["tool_id"].removeprefix("motifmir_"))
        assert step["tool_version"] == source.parse_version()
        form = fields(source.root.find("inputs"), step.get("state", {}))
        assert {path for path, filled in form if not filled} == set(step["in"])


def test_the_sample_job_configuration_names_real_tools_and_environments():
    jobs = yaml.safe_load((ROOT / "galaxy" / "job_conf.sample.yml").read_text())
    environments = jobs["execution"]["environments"]
    assert {each["runner"] for each in environments.values()} == set(jobs["runners"])
    assert {tool["environment"] for tool in jobs["tools"]} <= set(environments)
    assert sorted(tool["id"] for tool in jobs["tools"]) == [f"motifmir_{tool}" for tool in TOOLS]


def test_the_conda_recipe_has_this_version_and_these_requirements():
    recipe = yaml.safe_load((ROOT / "galaxy" / "conda" / "meta.yaml").read_text())
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    wanted = ["python" + setup["options"]["python_requires"]]
    wanted += setup["options"]["install_requires"].replace("isal", "python-isal").split()
    assert recipe["package"]["version"] == __version__
    assert sorted(line.replace(" ", "") for line in recipe["requirements"]["run"]) == sorted(wanted)


def test_the_saved_runs_among_the_test_data_can_still_be_read(cli, tmp_path):
    for chain in "01":
        with zipfile.ZipFile(WRAPPERS / "test-data" / f"groups_chain_{chain}.zip") as archive:
            archive.extractall(tmp_path / chain)
    outcome = cli("merge", *tmp_path.glob("*/result"), "-o", tmp_path / "merged")
    assert outcome.status == 0, f"{outcome.err}Renew them with: make galaxy-test-data"
