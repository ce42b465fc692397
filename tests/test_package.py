"""The package as it is installed and imported."""

import ast
import configparser
import os
import pkgutil
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import motifmir
from motifmir import cytoscape_bridge

ROOT = Path(__file__).parents[1]
FOLDERS = {
    "core": "motifmir",
    "cytoscape_bridge": "motifmir/cytoscape_bridge",
    "tools/cli": "motifmir/cli",
}


def sources(folder, pattern="*.py"):
    return [
        p for p in (ROOT / folder).rglob(pattern) if p.is_file() and "__pycache__" not in p.parts
    ]


@pytest.mark.parametrize("package", [motifmir, cytoscape_bridge])
def test_each_name_that_a_package_imports_is_public_and_exists(package):
    declared = list(imported(Path(package.__file__).read_bytes()))
    assert sorted(name.rpartition(".")[2] for name in declared) == sorted(package.__all__)
    for name in declared:
        assert getattr(package, name.rpartition(".")[2]) is pkgutil.resolve_name(name)


def test_every_lazy_import_can_be_resolved():
    """A mistake in one would otherwise show only when the name is first used."""
    statements = {
        ast.unparse(node).removeprefix("lazy ")
        for folder in FOLDERS
        for path in sources(folder)
        for node in ast.parse(path.read_bytes()).body
        if getattr(node, "is_lazy", False)
    }
    assert "import pandas as pd" in statements
    for statement in statements:
        exec(statement, {})


def test_help_loads_neither_numpy_nor_numba():
    code = "import sys; from motifmir.cli._main import main; main(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "motifmir.cli.discover" in loaded and not {"numpy", "numba"} & set(loaded)


def imported(source):
    """Every dotted name that a module imports, anywhere in it, or holds as a string."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Constant) and str(node.value).startswith("motifmir."):
            yield node.value


def wrong_imports(source, above):
    """Those of a layer above, of what is not installed, and relative ones, which hide both."""
    wrong = re.compile(rf"\.|(motifmir\.({above})|tests|benchmarks|galaxy|core|tools)\b")
    return [name for name in imported(source) if wrong.match(name)]


@pytest.mark.parametrize(
    ("folder", "above"),
    [("core", "cli|cytoscape_bridge"), ("cytoscape_bridge", "cli"), ("tools/cli", "nothing")],
)
def test_imports_point_one_way(folder, above):
    found = {path: wrong_imports(path.read_bytes(), above) for path in sources(folder)}
    assert found and {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "import os, motifmir.cli._main",
        "from motifmir import cli",
        "def late():\n    from motifmir.cli._options import say",
        "importlib.import_module(f'motifmir.cli.{name}')",
        "from . import cli",
        "from benchmarks import timing",
    ],
)
def test_the_check_of_imports_sees_each_way_to_import(source):
    assert wrong_imports(source, "cli")


def test_every_package_is_listed():
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    found = {
        ".".join([*package.split("/"), *path.parent.relative_to(ROOT / folder).parts])
        for folder, package in FOLDERS.items()
        for path in sources(folder)
    }
    assert set(config["options"]["packages"].split()) == found


@pytest.mark.slow
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_installed_outside_the_checkout_both_samplers_run(tmp_path, route):
    cache = motifmir.warm_up()

    def run(*command):
        outside = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        # The source is the same, so kernels compiled for the checkout serve here too.
        outside["MOTIFMIR_CACHE"] = str(cache)
        subprocess.run(command, cwd=tmp_path, env=outside, check=True)

    requirement = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        for folder in FOLDERS:
            shutil.copytree(
                ROOT / folder, tmp_path / "source" / folder, ignore=lambda *_: ["__pycache__"]
            )
        for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, tmp_path / "source")
        run(sys.executable, "-m", "build", "--wheel", "--outdir", ".", "source")
        (requirement,) = tmp_path.glob("*.whl")
        packed = {
            name for name in zipfile.ZipFile(requirement).namelist() if "dist-info" not in name
        }
        assert packed == {
            f"{package}/{path.relative_to(ROOT / folder)}"
            for folder, package in FOLDERS.items()
            for path in sources(folder, "*")
        }
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "install", "-q", requirement)
    cohort = [f"--{name}=cohort/{name}.tsv" for name in ("mrna", "mirna", "prior")]
    run("env/bin/motifmir", "warmup")
    run("env/bin/motifmir", "discover", ROOT / "examples/crp.fa", "-o", "motifs")
    run("env/bin/motifmir", "simulate", "groupmir", "-o", "cohort")
    run(
        "env/bin/motifmir",
        "groupmir",
        *cohort,
        "--model",
        "paper",
        "--iterations",
        "200",
        "-o",
        "groups",
    )
    assert "TGTGA" in (tmp_path / "motifs/motifs.tsv").read_text()
    assert len((tmp_path / "groups/groups.tsv").read_text().splitlines()) > 3
