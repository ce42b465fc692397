"""Saving a long run as it goes, so that the same run, started again, continues from there."""

import contextlib
import glob
import hashlib
import math
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import numba
import numpy as np

from motifmir.errors import OutputError, require
from motifmir.formats.folder import result_file
from motifmir.mcmc.packing import Arrays, arrays_in, pack, program_digest, unpack
from motifmir.mcmc.settings import CHECKPOINT_SECONDS

#: However slow the disk, a run samples for this many times as long as it saves.
_WORK_PER_SAVE = 100
_SEAL_BYTES = hashlib.sha256().digest_size


class Checkpoint:
    """A file beside `result`, written every so many `seconds` (never for 0) and named for the run.

    Save the result inside the `with` block: the file is removed when that ends without an error.
    """

    def __init__(
        self,
        result: Path | str,
        seconds: float = CHECKPOINT_SECONDS,
        tell: Callable[[str], None] = warnings.warn,
    ) -> None:
        require(seconds >= 0, "--checkpoint-every must not be negative.")
        self._result, self._seconds, self._tell = Path(result).resolve(), seconds or math.inf, tell
        self._stem = self._result.name[:100]
        self._used: Path | None = None
        self._progress: object = None
        self._inputs: object = None
        self._shared: Arrays = ()
        self._digest = b""
        self.due = math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._used and failure:
            self._tell(f"Start the same run again to continue from {self._used}.")
        elif self._used:
            with contextlib.suppress(OSError):
                self._used.unlink()

    def resume[Progress](self, fresh: Progress, inputs: object) -> Progress:
        """How far a run of these `inputs` had come, or else `fresh`. `save` saves the one returned.

        `inputs` holds all that decides the run's course, and none of it may change.
        """
        self._inputs, self._shared, self._digest = inputs, arrays_in(inputs), b""
        self._progress = progress = self._load() or fresh
        self.due = time.monotonic() + self._seconds
        return progress

    def save(self) -> None:
        began, packed = time.monotonic(), pack(self._progress, self._shared)
        try:
            with result_file(self._path, overwrite=True) as partial:
                partial.write_bytes(self._seal(packed) + packed)
        except (OSError, OutputError) as error:
            self._tell(f"The run goes on without further checkpoints: {error}")
            self.due = math.inf
            return
        self._used, now = self._path, time.monotonic()
        self.due = now + max(self._seconds, _WORK_PER_SAVE * (now - began))

    def _identity(self) -> bytes:
        if not self._digest:
            program = program_digest(), np.__version__, numba.__version__
            self._digest = hashlib.sha256(pack((program, self._inputs))).digest()
        return self._digest

    @property
    def _path(self) -> Path:
        return self._result.with_name(f"{self._stem}.{self._identity().hex()[:8]}.checkpoint")

    def _seal(self, packed: bytes) -> bytes:
        return hashlib.sha256(self._identity() + packed).digest()

    def _load(self) -> Any:
        # Looking first spares most runs the cost of their identity.
        found = sorted(self._result.parent.glob(f"{glob.escape(self._stem)}.????????.checkpoint"))
        if not found:
            return None
        if self._path not in found:
            self._tell(f"{found[0]} is of other inputs, settings or software; starting afresh.")
            return None
        self._used = self._path
        with contextlib.suppress(OSError), self._path.open("rb") as stream:
            seal, packed = stream.read(_SEAL_BYTES), stream.read()
            if seal == self._seal(packed):
                self._tell(f"Continuing from {self._path}.")
                return unpack(packed, self._shared)
        self._tell(f"{self._path} is damaged; starting afresh.")
        return None
