"""What to draw, and where to send it. Imports no numpy."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from motifmir.errors import require
from motifmir.network.settings import DEFAULT_THRESHOLD, check_palette, check_threshold
from motifmir.report.settings import FigureSettings

DEFAULT_URL = "http://127.0.0.1:1234/v1"
STYLES = ("expression", "group", "confidence")
#: How a file of each kind begins.
IMAGE_FORMATS = {".png": b"\x89PNG", ".svg": b"<", ".pdf": b"%PDF"}
MAX_TIMEOUT = 86_400


def check_style(style: str | None) -> None:
    require(style is None or style in STYLES, f"--style must be one of {', '.join(STYLES)}.")


@dataclass(frozen=True)
class ResultSettings:
    """How a result folder draws its network. `style` is that of the Cytoscape files."""

    threshold: float = DEFAULT_THRESHOLD
    style: str | None = None
    xgmml: bool = False
    figures: FigureSettings = field(default_factory=FigureSettings)

    def __post_init__(self) -> None:
        check_threshold(self.threshold)
        check_style(self.style)


@dataclass(frozen=True)
class BridgeSettings:
    """The options of `push`, `export`, `restyle` and `add_groups`.

    `threshold`, `palette`, `style` and `name` are by default the result's own. `timeout` is in
    seconds, for each request. `jupyter_bridge` sends everything through py4cytoscape's public
    relay, for a notebook on a server.
    """

    threshold: float | None = None
    groups: Sequence[str] = ()
    style: str | None = None
    palette: str | None = None
    name: str | None = None
    per_group: bool = False
    match_column: str = "name"
    image: Path | str | None = None
    session: Path | str | None = None
    overwrite: bool = False
    timeout: float = 60.0
    jupyter_bridge: bool = False

    def __post_init__(self) -> None:
        if self.threshold is not None:
            check_threshold(self.threshold)
        if self.palette is not None:
            check_palette(self.palette)
        check_style(self.style)
        listed = self.groups if isinstance(self.groups, str) else ",".join(self.groups)
        object.__setattr__(self, "groups", tuple(listed.replace(",", " ").split()))
        require(
            0 < self.timeout <= MAX_TIMEOUT,
            f"--timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds.",
        )
        require(
            self.image is None or Path(self.image).suffix.lower() in IMAGE_FORMATS,
            "--image must end in .png, .svg or .pdf.",
        )
        # Cytoscape would add the ending itself, and so write a file that was never checked.
        require(
            self.session is None or Path(self.session).suffix == ".cys",
            "--session must end in .cys.",
        )
        require(
            not (self.jupyter_bridge and self.image), "Jupyter-Bridge cannot carry an image back."
        )

    @property
    def redraws(self) -> bool:
        """Whether anything is asked for that a saved drawing does not already have."""
        choices = self.threshold, self.style, self.palette, self.name
        return any(choice is not None for choice in choices) or bool(self.groups) or self.per_group
