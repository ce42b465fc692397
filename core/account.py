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
        """One line for each input, without its zero counts, then the warnings."""
        lines = []
        for role, record in self.inputs.items():
            facts = [f"{number:,} {what}" for what, number in record.counts.items() if number]
            if facts := facts + record.transformations:
                lines.append(f"{record.file or role}: {'; '.join(facts)}")
        return lines + [f"Warning: {sentence}" for sentence in self.warnings]
