"""Result folders and files that appear whole or not at all, and the `run.json` in each folder."""

import contextlib
import json
import math
import os
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from motifmir import __version__
from motifmir.account import Account
from motifmir.errors import InputError, OutputError

FORMAT_VERSION = 1
RUN_FILE = "run.json"


def _beside(target: Path, purpose: str) -> Path:
    # In the same folder, so that renaming it is atomic.
    return target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.{purpose}")


def _check_parent(target: Path) -> None:
    parent = next(folder for folder in target.resolve().parents if folder.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK | os.X_OK):
        raise OutputError(f"Cannot write {target}: {parent} is not a writable folder.")


def _foreign_entries(folder: Path) -> list[str]:
    """What a folder holds besides the files that its run wrote."""
    try:
        ours = {RUN_FILE, *read_run_record(folder)["files"]}
    except (InputError, KeyError):
        ours = set()
    return [name for name in _file_names(folder) if name not in ours]


def _file_names(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in files)


def check_folder(target: Path, overwrite: bool) -> None:
    """Refuse now, before any long work, a folder that `result_folder` would refuse."""
    _check_parent(target)
    if not target.exists():
        return
    if not target.is_dir():
        raise OutputError(f"{target} is a file; the result needs a folder.")
    if target.resolve() == Path.cwd():
        raise OutputError("The result needs a folder of its own, not the current one.")
    if not any(target.iterdir()):
        return
    if not overwrite:
        raise OutputError(f"{target} already exists; choose another folder or add --overwrite.")
    if foreign := _foreign_entries(target):
        raise OutputError(
            f"{target} holds {foreign[0]}, which is not part of its result, so it is not replaced."
        )


@contextlib.contextmanager
def result_folder(target: Path, record: Mapping[str, Any], overwrite: bool) -> Iterator[Path]:
    """Yield a hidden folder to fill. On success it gets its `run.json` and becomes `target`."""
    check_folder(target, overwrite)
    place = target.resolve()
    partial, replaced = _beside(place, "partial"), _beside(place, "replaced")
    partial.mkdir(parents=True)
    try:
        yield partial
        text = json.dumps(_plain({**record, "files": _file_names(partial)}), indent=2)
        (partial / RUN_FILE).write_text(text + "\n", encoding="utf-8")
        check_folder(target, overwrite)  # another run may have finished meanwhile
        if overwrite and place.exists():
            place.rename(replaced)
        partial.rename(place)  # fails rather than replace a folder that holds anything
    finally:
        if replaced.exists() and not place.exists():
            replaced.rename(place)
        shutil.rmtree(partial, ignore_errors=True)
        shutil.rmtree(replaced, ignore_errors=True)


def check_file(target: Path, overwrite: bool) -> None:
    """Refuse now a file that `result_file` would refuse. An empty file holds nothing to lose."""
    if target.is_dir():
        raise OutputError(f"{target} is a folder; the result needs a file name.")
    if _is_stream(target):
        return
    _check_parent(target)
    if not overwrite and target.exists() and target.stat().st_size:
        raise OutputError(f"{target} already exists; choose another name or add --overwrite.")


def _is_stream(target: Path) -> bool:
    return target.parent in (Path("/dev"), Path("/dev/fd")) or (
        target.exists() and not target.is_file()
    )


@contextlib.contextmanager
def result_file(target: Path, overwrite: bool) -> Iterator[Path]:
    """Yield a hidden path to write, which on success becomes `target`."""
    check_file(target, overwrite)
    if _is_stream(target):  # a pipe or /dev/stdout must be written to, never replaced
        yield target
        return
    place = target.resolve()
    place.parent.mkdir(parents=True, exist_ok=True)
    partial = _beside(place, "partial")
    try:
        yield partial
        check_file(target, overwrite)
        partial.replace(place)
    finally:
        partial.unlink(missing_ok=True)


def run_record(
    command: str, settings: Mapping[str, Any], account: Account, **results: Any
) -> dict[str, Any]:
    """The content of `run.json`."""
    return {
        "format_version": FORMAT_VERSION,
        "program": "motifmir",
        "version": __version__,
        "command": command,
        "seed": settings.get("seed"),
        "settings": dict(settings),
        **asdict(account),
        **results,
    }


def read_run_record(folder: Path) -> dict[str, Any]:
    try:
        record = json.loads((folder / RUN_FILE).read_bytes())
        newer = record["format_version"] > FORMAT_VERSION
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{folder} is not a result folder: it has no {RUN_FILE}.") from None
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{folder / RUN_FILE} is damaged.") from None
    if newer:
        raise InputError(f"{folder} was written by a newer motifmir; upgrade to read it.")
    return record


def _plain(value: Any) -> Any:
    """`value` as strict JSON holds it: no numpy types, and null for what is not finite."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value.name if isinstance(value, Path) else value
