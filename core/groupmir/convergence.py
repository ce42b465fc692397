"""Whether the chains agree: on the log posterior, on K, and on the edges themselves."""

from typing import Any

import numpy as np

from motifmir.groupmir.edges import EdgeEstimates
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.sweep import TRACE
from motifmir.mcmc.diagnostics import effective_size, rhat

MAX_RHAT = 1.05
MAX_EDGE_ERROR = 0.05
#: Agreement is judged on edges at least this probable, leaving out the worst twentieth of them.
MIN_JUDGED_PROBABILITY = 0.1


def judge_convergence(posterior: Posterior, edges: EdgeEstimates) -> dict[str, Any]:
    """The `convergence` entry of the run record."""
    traces = {name: posterior.trace[..., TRACE.index(name)] for name in ("log_posterior", "groups")}
    rhats = {name: rhat(trace) for name, trace in traces.items()}
    errors = edges.error[edges.probability >= MIN_JUDGED_PROBABILITY]
    edge_error = float(np.quantile(errors, 0.95)) if len(errors) else 0.0
    return {
        "converged": max(rhats.values()) <= MAX_RHAT and edge_error <= MAX_EDGE_ERROR,
        "rhat": rhats,
        "effective_size": {name: effective_size(trace) for name, trace in traces.items()},
        "edge_error": edge_error,
        "chains": posterior.chains.tolist(),
        "draws": posterior.draw_count,
    }
