"""`posterior.npz` of a motif result: the sequences and each chain's draws, which `merge` needs."""

import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from motifmir.errors import InputError
from motifmir.motifs.chain import Draws, Peak
from motifmir.motifs.result import MotifResult
from motifmir.motifs.windows import Floats
from motifmir.sequences.records import Location, SequenceSet

POSTERIOR_FILE = "posterior.npz"


class SavedMotif(NamedTuple):
    chains: list[Draws]
    peaks: list[Peak]
    burn_in: int
    start: Floats  # the mode that the search found


class SavedRun(NamedTuple):
    sequences: SequenceSet
    control: SequenceSet | None
    motifs: list[SavedMotif]


def _lines(texts: list[bytes]) -> Any:
    return np.frombuffer(b"\n".join(texts), np.uint8)


def _sequence_arrays(role: str, sequences: SequenceSet) -> dict[str, Any]:
    places = ("\t".join(map(str, place or ())).encode() for place in sequences.locations)
    return {
        f"{role}_names": _lines([name.encode() for name in sequences.names]),
        f"{role}_letters": _lines(sequences.letters),
        f"{role}_locations": _lines(list(places)),
    }


def write_posterior(result: MotifResult, folder: Path) -> None:
    arrays = _sequence_arrays("sequences", result.sequences)
    if result.control:
        arrays |= _sequence_arrays("control", result.control)
    for number, motif in enumerate(result.motifs):
        arrays[f"{number}_burn_in"], arrays[f"{number}_start"] = motif.burn_in, motif.start
        for name in Draws._fields:
            values = np.array([getattr(draws, name) for draws in motif.chains])
            counts = name != "trace"
            arrays[f"{number}_{name}"] = (
                values.astype(np.min_scalar_type(int(values.max()))) if counts else values
            )
        for name in Peak._fields:
            arrays[f"{number}_peak_{name}"] = np.array(
                [getattr(peak, name) for peak in motif.peaks]
            )
    np.savez(folder / POSTERIOR_FILE, **arrays)


def _read_sequences(saved: Any, role: str, alphabet: str) -> SequenceSet:
    names, letters, places = (
        saved[f"{role}_{part}"].tobytes().split(b"\n") for part in ("names", "letters", "locations")
    )
    fields = (place.decode().split("\t") for place in places)
    locations = [Location(f[0], int(f[1]), int(f[2]), f[3]) if f[0] else None for f in fields]
    return SequenceSet([name.decode() for name in names], letters, alphabet, locations)


def _read_motif(saved: Any, number: int) -> SavedMotif:
    draws = (saved[f"{number}_{name}"].astype(np.float64) for name in Draws._fields)
    peaks = (saved[f"{number}_peak_{name}"] for name in Peak._fields)
    return SavedMotif(
        list(map(Draws, *draws, strict=True)),
        list(map(Peak, *peaks, strict=True)),
        int(saved[f"{number}_burn_in"]),
        saved[f"{number}_start"],
    )


def read_posterior(folder: Path, record: dict[str, Any]) -> SavedRun:
    try:
        alphabet = record["model"]["alphabet"]
        with (folder / POSTERIOR_FILE).open("rb") as stream, np.load(stream) as saved:
            return SavedRun(
                _read_sequences(saved, "sequences", alphabet),
                _read_sequences(saved, "control", alphabet) if "control_names" in saved else None,
                [_read_motif(saved, number) for number in range(len(record["convergence"]))],
            )
    except zipfile.BadZipFile, EOFError, KeyError, IndexError, TypeError, ValueError:
        raise InputError(f"{folder / POSTERIOR_FILE} is damaged.") from None
