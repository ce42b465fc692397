"""The configuration files of the local Galaxy, written anew at each start."""

import contextlib
import importlib.resources
import json
import re
import secrets
import shlex
import shutil
import sqlite3
from pathlib import Path
from typing import Any

from galaxy.security.idencoding import IdEncodingHelper
from lxml import etree
from lxml.builder import E

HERE = Path(__file__).resolve().parent
WRAPPERS = HERE.parent / "tools" / "wrappers"
USER = "you@localhost.localdomain"
#: The tool panel, in the order of an analysis.
SECTIONS = {
    "Sequence motifs": "sequences discover match scan",
    "miRNA groups": "targets groupmir network enrich group_motifs cytoscape",
    "Long runs and simulation": "chains merge simulate",
}
#: About one secret in fifty gives this many IDs that all look like text.
_SAFE_IDS = 3000


def tool_files(names: str) -> list[Path]:
    return [WRAPPERS / f"{name}.xml" for name in names.split()]


def spoils_an_id(secret: str) -> bool:
    """Galaxy takes an encoded ID that looks like a number for one, and says "History not found"."""
    encode = IdEncodingHelper(id_secret=secret).encode_id
    return any(re.fullmatch(r"\d+(e\d+)?", encode(number)) for number in range(1, _SAFE_IDS + 1))


def admin_key(state: Path) -> str:
    """Made once: it also encodes the IDs in links, which must outlive a restart."""
    path = state / "secret"
    if not path.exists():
        while spoils_an_id(secret := secrets.token_hex(16)):
            pass
        path.write_text(secret)
    return path.read_text()


def _write_xml(path: Path, root: Any) -> str:
    etree.ElementTree(root).write(path, pretty_print=True)
    return str(path)


def _tools(state: Path, programs: Path) -> dict[str, Any]:
    sections = [
        E.section(
            *(E.tool(file=str(path)) for path in tool_files(names)),
            id=title.lower().replace(" ", "_"),
            name=title,
        )
        for title, names in SECTIONS.items()
    ]
    upload = E.section(E.tool(file="data_source/upload.xml"), id="getext", name="Get Data")

    # "default" answers for any version, so the server runs the checkout as it stands.
    package = state / "dependencies" / "motifmir"
    (package / "local").mkdir(parents=True, exist_ok=True)
    (package / "local" / "env.sh").write_text(f'export PATH={shlex.quote(str(programs))}:"$PATH"\n')
    if not (package / "default").exists():
        (package / "default").symlink_to("local")

    # The reports escape users' text and load nothing, so they may be shown as pages.
    names = " ".join(SECTIONS.values()).split()
    (state / "allowlist.txt").write_text("".join(f"motifmir_{name}\n" for name in names))
    return {
        "tool_config_file": _write_xml(state / "tool_conf.xml", E.toolbox(upload, *sections)),
        "tool_sheds_config_file": _write_xml(state / "tool_sheds_conf.xml", E.tool_sheds()),
        "tool_dependency_dir": str(package.parent),
        "dependency_resolvers": [{"type": "galaxy_packages", "versionless": True}],
        "sanitize_allowlist_file": str(state / "allowlist.txt"),
    }


def _genomes(state: Path) -> dict[str, Any]:
    own = state / "all_fasta.loc"
    if not own.exists():
        shutil.copy(WRAPPERS / "tool-data" / "all_fasta.loc.sample", own)
    table = E.table(
        E.columns("value, dbkey, name, path"),
        E.file(path=str(own)),
        E.file(path=str(WRAPPERS / "test-data" / "all_fasta.loc")),
        name="all_fasta",
        comment_char="#",
    )
    return {"tool_data_table_config_path": _write_xml(state / "tables.xml", E.tables(table))}


def _viewer(state: Path, viewer: Path) -> dict[str, Any]:
    """Galaxy from PyPI lacks its network viewer, and serves viewers from its static folder."""
    static = state / "static"
    stock = importlib.resources.files("galaxy.webapps.base") / "static"
    shutil.copytree(str(stock), static, dirs_exist_ok=True)
    shutil.copy(HERE / "welcome.html", static)
    plugins = static / "plugins" / "visualizations"
    if viewer.is_dir():
        shutil.copytree(viewer, plugins / "cytoscape" / "static", dirs_exist_ok=True)
    return {"static_dir": str(static), "visualization_plugins_directory": str(plugins)}


def _database(state: Path, name: str) -> str:
    """The server and its worker share it. As Galaxy sets it up, a busy computer loses jobs."""
    path = state / "data" / f"{name}.sqlite"
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode=WAL")  # readers no longer hold up writers
    return f"sqlite:///{path}?isolation_level=IMMEDIATE&timeout=300"


def _jobs(state: Path, slots: int, cytoscape: str) -> dict[str, Any]:
    environment = state / "job_environment.sh"
    environment.write_text(f"export MOTIFMIR_CYTOSCAPE_URL={shlex.quote(cytoscape)}\n")
    local = {"runner": "local", "local_slots": slots, "env": [{"file": str(environment)}]}
    return {
        "job_config": {
            "runners": {
                "local": {"load": "galaxy.jobs.runners.local:LocalJobRunner", "workers": 2}
            },
            "execution": {"default": "local", "environments": {"local": local}},
        },
        # Uploads and metadata run in one warm worker, not in a new Python process for each job.
        "enable_celery_tasks": True,
        "metadata_strategy": "directory_celery",
        "amqp_internal_connection": f"sqlalchemy+{_database(state, 'control')}",
        "celery_conf": {"result_backend": f"db+{_database(state, 'results')}"},
    }


def configure(
    state: Path, url: str, programs: Path, viewer: Path, slots: int, cytoscape: str
) -> Path:
    """Write everything under `state`, and return the main file."""
    (state / "data").mkdir(exist_ok=True)
    settings = {
        "data_dir": str(state / "data"),
        "managed_config_dir": str(state / "data" / "config"),
        "database_connection": _database(state, "universe"),
        "galaxy_infrastructure_url": url,
        "brand": "motifmir",
        # No login. That user is no administrator, and so cannot install or run anything else.
        "single_user": USER,
        "display_servers": "",
        "bootstrap_admin_api_key": admin_key(state),
        "id_secret": admin_key(state),
        "log_level": "INFO",
        "conda_auto_init": False,
        "conda_auto_install": False,
        "enable_mulled_containers": False,
        "biotools_use_api": False,
        "tool_training_recommendations": False,
        **_tools(state, programs),
        **_genomes(state),
        **_viewer(state, viewer),
        **_jobs(state, slots, cytoscape),
    }
    path = state / "galaxy.yml"
    path.write_text(json.dumps({"galaxy": settings}, indent=2))
    return path
