"""Whether the chains agree: on the log posterior, on K, and on the edges themselves."""

from typing import Any

import numpy as np

from motifmir.groupmir.edges import EdgeEstimates
from motifmir.groupmir.numerics import Floats
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.sweep import TRACE
from motifmir.mcmc.diagnostics import effective_size, rhat

MAX_RHAT = 1.05
MAX_EDGE_ERROR = 0.05
#: R-hat is harsh on a K that hardly ever leaves one value, so a mean this precise will also do.
MAX_COUNT_ERROR = 0.05
#: Agreement is judged on edges at least this probable, leaving out the worst twentieth of them.
MIN_JUDGED_PROBABILITY = 0.1


def _standard_error(trace: Floats) -> float:
    """Of the mean, from its spread between half-chains."""
    halves = np.array_split(trace.ravel(), min(2 * len(trace), trace.size))
    return float(np.std([half.mean() for half in halves]) / np.sqrt(max(len(halves) - 1, 1)))


def _edge_error(edges: EdgeEstimates, quantile: float) -> float:
    errors = edges.error[edges.probability >= MIN_JUDGED_PROBABILITY]
    return float(np.quantile(errors, quantile)) if len(errors) else 0.0


def is_hopeless(edges: EdgeEstimates) -> bool:
    """Whether most edges are so disputed that four times the draws would not settle them."""
    return _edge_error(edges, 0.5) > 2 * MAX_EDGE_ERROR


def judge_convergence(posterior: Posterior, edges: EdgeEstimates) -> dict[str, Any]:
    """The `convergence` entry of the run record."""
    traces = {name: posterior.trace[..., TRACE.index(name)] for name in ("log_posterior", "groups")}
    rhats = {name: rhat(trace) for name, trace in traces.items()}
    edge_error, count_error = _edge_error(edges, 0.95), _standard_error(traces["groups"])
    judged_rhat = rhats["log_posterior"] if count_error <= MAX_COUNT_ERROR else max(rhats.values())
    return {
        "converged": judged_rhat <= MAX_RHAT and edge_error <= MAX_EDGE_ERROR,
        "rhat": rhats,
        "judged_rhat": judged_rhat,
        "effective_size": {name: effective_size(trace) for name, trace in traces.items()},
        "edge_error": edge_error,
        "group_count_error": count_error,
        "chains": posterior.chains.tolist(),
        "draws": posterior.draw_count,
    }
