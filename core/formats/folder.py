"""Result folders and files that appear whole or not at all, and the `run.json` in each folder."""

import contextlib
import json
import math
import os
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from motifmir import __version__
from motifmir.account import Account
from motifmir.errors import InputError, OutputError
from motifmir.formats.run_file import FORMAT_VERSION, RUN_FILE, parse_run_file
from motifmir.formats.staging import publish_folder, staged

#: What other commands read from a folder, and might not notice to be cut short.
_READ_AGAIN = ("posterior.npz", "motifs.meme", "motifs.tsv", "sites.tsv")
#: What a file browser leaves in any folder that it shows.
_LITTER = (".DS_Store", "Thumbs.db")


def _check_parent(target: Path) -> None:
    parent = next(folder for folder in target.resolve().parents if folder.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK | os.X_OK):
        raise OutputError(f"Cannot write {target}: {parent} is not a writable folder.")


def _foreign_entries(folder: Path) -> list[str]:
    """What a folder holds besides the files that its run wrote."""
    try:
        ours = {RUN_FILE, *parse_run_file(folder)["files"]}
    except InputError:
        ours = set()
    return [
        name for name in _file_names(folder) if name not in ours and Path(name).name not in _LITTER
    ]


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
    with staged(place) as partial:
        partial.mkdir()
        yield partial
        files = _file_names(partial)
        checks = {name: _check_value(partial / name) for name in _READ_AGAIN if name in files}
        text = json.dumps(_plain({**record, "files": files, "checks": checks}), indent=2)
        (partial / RUN_FILE).write_text(text + "\n", encoding="utf-8")
        check_folder(target, overwrite)  # another run may have finished meanwhile
        try:
            publish_folder(partial, place, overwrite)
        except OSError:
            check_folder(target, overwrite)  # or this very moment
            raise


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
    with staged(place) as partial:
        yield partial
        try:
            os.link(partial, place)  # takes the name only if no other run has
        except OSError:
            check_file(target, overwrite)
            partial.replace(place)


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
    """The record of a folder, after checking that the files that commands read are as written."""
    record = parse_run_file(folder)
    for name in _READ_AGAIN:
        path, written = folder / name, record.get("checks", {}).get(name)
        if written is not None and path.exists() and _check_value(path) != written:
            raise InputError(f"{path} is damaged, or was changed after the run wrote it.")
    return record


def _check_value(path: Path) -> int:
    """A checksum of arrays; of a text only its lines, which survive a spreadsheet or Windows."""
    value = 0
    with path.open("rb") as stream:
        while block := stream.read(1 << 20):
            value = zlib.crc32(block, value) if path.suffix == ".npz" else value + block.count(10)
    return value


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
