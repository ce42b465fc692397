"""Reading a folder's `run.json`, so that whatever is wrong with it ends in a sentence."""

import json
from pathlib import Path
from typing import Any, NoReturn

from motifmir.errors import InputError

FORMAT_VERSION = 1
RUN_FILE = "run.json"

#: In a shape, stands for all the keys of an object.
_EACH = "*"
_NUMBER, _TEXT = int | float | None, str | None
_INPUT = {"file": _TEXT, "sha256": _TEXT, "counts": {_EACH: int | float}, "transformations": list}
_AGREEMENT = {"judged_rhat": _NUMBER, "edge_error": _NUMBER, "chains": list}
#: The entries that every record has, and those of each sampler's.
_REQUIRED = {"version": str, "settings": dict, "inputs": {_EACH: _INPUT}, "warnings": list}
_REQUIRED_OF: dict[str, dict[str, Any]] = {
    "discover": {"seed": int, "model": dict, "convergence": dict},
    "groupmir": {"seed": int, "iterations": int, "burn_in": int, "convergence": _AGREEMENT},
}
_OPTIONAL = {
    "files": list,
    "checks": dict,
    "chain_indices": list,
    "hidden_factors": int,
    "network": {"threshold": int | float, "palette": str, "style": _TEXT},
}


class _Entries(dict[str, Any]):
    """An object in a `run.json`. Asking it for what it should have, and lacks, is a sentence."""

    path: Path

    def __missing__(self, key: str) -> NoReturn:
        raise InputError(f"{self.path} is damaged: it lacks {key}.")


def _fits(value: Any, shape: Any) -> bool:
    """A shape is a type, or a dict of the shapes of whichever of its keys are there."""
    if not isinstance(shape, dict):
        return isinstance(value, shape)
    return isinstance(value, dict) and all(
        _fits(item, shape.get(key, shape.get(_EACH, object))) for key, item in value.items()
    )


def parse_run_file(folder: Path) -> dict[str, Any]:
    path = folder / RUN_FILE

    def entries(pairs: list[tuple[str, Any]]) -> _Entries:
        found = _Entries(pairs)
        found.path = path
        return found

    try:
        record = json.loads(path.read_bytes(), object_pairs_hook=entries)
        newer = record["format_version"] > FORMAT_VERSION
    except FileNotFoundError, NotADirectoryError:
        raise InputError(f"{folder} is not a result folder: it has no {RUN_FILE}.") from None
    except ValueError, TypeError:
        raise InputError(f"{path} is damaged.") from None
    if newer:
        raise InputError(f"{folder} was written by a newer motifmir; upgrade to read it.")
    present = {key: shape for key, shape in _OPTIONAL.items() if key in record}
    for key, shape in (_REQUIRED | _REQUIRED_OF.get(str(record["command"]), {}) | present).items():
        if not _fits(record[key], shape):
            raise InputError(f"{path} is damaged: its {key} cannot be read.")
    return record
