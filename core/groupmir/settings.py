"""Which GroupMiR model is fitted, and its priors. Imports no numpy."""

import math
from dataclasses import dataclass

from motifmir.errors import require
from motifmir.mcmc.settings import MAX_ITERATIONS

MODELS = ("default", "paper")
GAMMA_PRIORS = ("mirna_effect_prior", "baseline_prior", "effect_hyperprior", "noise_hyperprior")
MAX_ALPHA = 10.0


@dataclass(frozen=True)
class GroupMirSettings:
    """`alpha` is the buffet's α: None is 1 in the published model, and learned in the default one.

    The Gamma priors are (shape, scale) and belong to the published model: `mirna_effect_prior` is
    that of 1/σ_r², `baseline_prior` of 1/σ_μ², `effect_hyperprior` of α_s and β_s, and
    `noise_hyperprior` of α_v and β_v.
    """

    model: str = "default"
    centre: bool = True
    alpha: float | None = None
    max_iterations: int = 4000
    mirna_effect_prior: tuple[float, float] = (2.0, 10.0)
    baseline_prior: tuple[float, float] = (2.0, 1.0)
    effect_hyperprior: tuple[float, float] = (2.0, 1.0)
    noise_hyperprior: tuple[float, float] = (2.0, 1.0)

    def __post_init__(self) -> None:
        require(self.model in MODELS, f"--model must be one of {', '.join(MODELS)}.")
        require(
            self.alpha is None or 0 < self.alpha <= MAX_ALPHA,
            f"--alpha must be above 0 and at most {MAX_ALPHA:g}.",
        )
        require(
            2 <= self.max_iterations <= MAX_ITERATIONS,
            f"--max-iterations must be from 2 to {MAX_ITERATIONS:,}.",
        )
        for name in GAMMA_PRIORS:
            option, prior = "--" + name.replace("_", "-"), tuple(getattr(self, name))
            require(
                len(prior) == 2 and all(0 < value < math.inf for value in prior),
                f"{option} takes a positive shape and a positive scale.",
            )
            require(
                self.published or prior == getattr(GroupMirSettings, name),
                f"{option} belongs to --model paper.",
            )

    @property
    def published(self) -> bool:
        return self.model == "paper"


@dataclass(frozen=True)
class Design:
    """A simulated cohort; the defaults are the paper's.

    Each gene joins each group with probability `density`, and each pair that shares no group
    becomes a false candidate with probability `noise`.
    """

    genes: int = 200
    mirnas: int = 20
    samples: int = 10
    groups: int = 5
    density: float = 0.1
    noise: float = 0.1
    effect: float = 1.0

    def __post_init__(self) -> None:
        for name, least, most in (
            ("genes", 2, 100_000),
            ("mirnas", 2, 5000),
            ("samples", 3, 5000),
            ("groups", 0, 200),
            ("density", 0, 1),
            ("noise", 0, 1),
            ("effect", 0, 100),
        ):
            require(
                least <= getattr(self, name) <= most, f"--{name} must be from {least} to {most:,}."
            )
