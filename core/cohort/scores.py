"""A prior's scores made positive, with higher meaning stronger."""

import re

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.formats.priors import Predictions

#: What a predicted site scores when TargetScan gives it NULL, 0 or a positive context score.
WEAKEST = 0.001
_LOWER_IS_STRONGER = re.compile(r"energy|mfe|ddg|mirsvr|context|rank")
_PROBABILITY_OF_CHANCE = re.compile(r"pval|fdr|qval|padj")


def tame(strengths: NDArray[np.float64]) -> NDArray[np.float64]:
    """Context scores past 1 keep their order but stay under 2. Some in the downloads reach 93."""
    return np.where(strengths > 1, 2 - 1 / np.maximum(strengths, 1), np.maximum(strengths, WEAKEST))


def strengths(found: Predictions, direction: str, account: Account) -> NDArray[np.float64]:
    """Each row's strength. It is 0 where the row says that there is no prediction."""
    if found.scores is None:
        return np.ones(len(found.mirnas.codes))
    scores = np.where(np.abs(found.scores) < 1e100, found.scores, np.nan)
    missing = np.isnan(scores)
    account.count("prior", "rows without a score taken as the weakest", int(missing.sum()))
    negative, positive = int((scores < 0).sum()), int((scores > 0).sum())
    if found.score_name == "context" and direction == "auto" and positive and not negative:
        account.transformed(
            "prior", "context scores are positive, so their sign was turned already"
        )
        direction = "higher"
    if found.score_name == "context" and direction != "higher":
        account.transformed("prior", "sign turned, since more negative is stronger")
        return np.maximum(np.nan_to_num(-scores), 1e-9)
    if _PROBABILITY_OF_CHANCE.search(found.score_name) and direction != "higher":
        account.transformed("prior", "-log10 taken of the p-values")
        return np.fmax(-np.log10(np.clip(scores, 1e-300, 1)), WEAKEST)
    if direction == "auto":
        named = bool(_LOWER_IS_STRONGER.search(found.score_name))
        direction = "lower" if named or (negative and positive <= negative / 20) else "higher"
        if direction == "lower" and not named:
            account.warn(
                f"The scores in {found.file} are negative, so more negative is taken as stronger. "
                "If higher is stronger, add --prior-direction higher."
            )
        elif negative and not named:
            account.warn(
                f"{found.file} has scores of both signs. Every listed pair is a candidate, and "
                "higher is stronger; see --prior-direction and --prior-weights."
            )
    if direction == "lower":
        account.transformed("prior", "sign turned, since lower is stronger")
        scores, negative, positive = -scores, positive, negative
    if negative > positive / 20:
        account.transformed("prior", "scores shifted to be positive")
        lowest, highest = np.nanmin(scores), np.nanmax(scores)
        scores = scores - lowest + ((highest - lowest) / 100 or 1)
    weakest = scores[scores > 0].min() if (scores > 0).any() else 1.0
    return np.where(missing | (scores < 0), weakest, scores)
