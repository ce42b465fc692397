"""What the local Galaxy holds when it first opens: its user, the workflows and example data."""

import json
from pathlib import Path

import requests
import yaml
from bioblend.galaxy import GalaxyInstance
from configuration import HERE, USER, WRAPPERS

EXAMPLES = "motifmir examples"
#: The datatype of each example. The simulated ones come from make_test_data.py.
REAL = {"ctcf_peaks.fa.gz": "fasta.gz", "crp.fa": "fasta"}
SIMULATED = {
    "genome.fa": "fasta",
    "peaks.bed": "bed",
    "mirnas.fa": "fasta",
    "utrs.fa": "fasta",
    "gene_sets.gmt": "txt",
    "samples.tsv": "tabular",
    "predictions.tsv": "tabular",
    "mirna_counts.tsv": "tabular",
    "gene_counts.tsv": "tabular",
}


def user_key(url: str, admin_key: str) -> str:
    users = GalaxyInstance(url, admin_key).users
    user = next(iter(users.get_users(f_email=USER)), None) or users.create_remote_user(USER)
    return users.get_or_create_user_apikey(user["id"])


def load_workflows(galaxy: GalaxyInstance) -> None:
    """Import each release of a workflow once; the user's changes to it are kept."""
    present = {tuple(flow["tags"]) for flow in galaxy.workflows.get_workflows()}
    for folder in sorted((HERE / "workflows").iterdir()):
        workflow = yaml.safe_load((folder / f"{folder.name}.yml").read_text())
        tag = f"{folder.name}:{workflow['release']}"
        if (tag,) not in present:
            galaxy.workflows.import_workflow_dict(workflow | {"tags": [tag]})


def load_examples(galaxy: GalaxyInstance, state: Path) -> None:
    """Fill a history, once: examples that the user deletes stay deleted."""
    done = state / "examples_loaded"
    if done.exists():
        return
    history = galaxy.histories.create_history(EXAMPLES)["id"]
    files = [
        *((WRAPPERS / "test-data" / n, f"simulated_{n}", kind) for n, kind in SIMULATED.items()),
        *((HERE.parent / "examples" / n, n, kind) for n, kind in REAL.items()),
    ]
    elements = [{"src": "files", "name": name, "ext": kind} for _, name, kind in files]
    targets = [{"destination": {"type": "hdas"}, "elements": elements}]
    reply = requests.post(
        f"{galaxy.url}/tools/fetch",
        headers={"x-api-key": galaxy.key},
        data={"history_id": history, "targets": json.dumps(targets)},
        files={f"files_{at}|file_data": file[0].read_bytes() for at, file in enumerate(files)},
        timeout=600,
    )
    reply.raise_for_status()
    galaxy.jobs.wait_for_job(reply.json()["jobs"][0]["id"], maxwait=600, interval=1)
    done.touch()
