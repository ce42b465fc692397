"""What a run read, dropped and changed, kept for `run.json` and the terminal."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class InputRecord:
    """The account of one input."""

    file: str | None = None
    sha256: str | None = None
    counts: dict[str, int | float] = field(default_factory=dict)
    transformations: list[str] = field(default_factory=list)

    def facts(self) -> str:
        """Its counts, but for those of 0, and then what was done. Counts are worded as plurals."""
        counted = (
            f"{what}: 1" if number == 1 else f"{number:,} {what}"
            for what, number in self.counts.items()
            if number
        )
        return "; ".join([*counted, *self.transformations])


@dataclass
class Account:
    """One record for each input, by its role ("sequences", "mrna", "prior", ...)."""

    inputs: dict[str, InputRecord] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def __getitem__(self, role: str) -> InputRecord:
        return self.inputs.setdefault(role, InputRecord())

    def add_file(self, role: str, path: Path) -> None:
        """Record a file's name and checksum. Its folder is left out: results get shared."""
        self[role].file = path.name
        if path.is_file():  # reading a pipe would use it up
            with path.open("rb") as stream:
                self[role].sha256 = hashlib.file_digest(stream, "sha256").hexdigest()

    def count(self, role: str, what: str, number: int | float) -> None:
        """Record a figure; `what` reads on after it, as in "12 constant rows dropped"."""
        self[role].counts[what] = number

    def transformed(self, role: str, how: str) -> None:
        self[role].transformations.append(how)

    def warn(self, sentence: str) -> None:
        self.warnings.append(sentence)

    def summary(self) -> list[str]:
        """One line for each input, then the warnings."""
        lines = [
            f"{record.file or role}: {facts}"
            for role, record in self.inputs.items()
            if (facts := record.facts())
        ]
        return lines + [f"Warning: {sentence}" for sentence in self.warnings]
