from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from motifmir.groupmir.run import find_groups
from motifmir.groupmir.settings import Design
from motifmir.groupmir.simulate import simulate_groups
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.discovery import discover
from motifmir.motifs.settings import MotifSettings
from tests.browser import browser, chromium  # noqa: F401
from tests.report.making import HOSTILE, planted

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="session")
def ctcf():
    return discover(EXAMPLES / "ctcf_peaks.fa.gz")


@pytest.fixture(scope="session")
def rna():
    return discover(planted("ACGU", "UGUAAAUAGC"), settings=MotifSettings(motifs=1))


@pytest.fixture(scope="session")
def protein():
    return discover(planted("ACDEFGHIKLMNPQRSTVWY", "WHKDCMYN"), settings=MotifSettings(motifs=1))


@pytest.fixture(scope="session")
def no_motif(ctcf):
    return replace(ctcf, motifs=[])


@pytest.fixture(scope="session")
def weak_motifs(ctcf):
    weak = [replace(m, significant=False, log_evalue=2.0, match=None) for m in ctcf.motifs]
    return replace(ctcf, motifs=weak)


@pytest.fixture(scope="session")
def wide_motifs(ctcf):
    """The widest motif allowed and the narrowest, with no site, one sweep and hostile names."""
    best, motifs = ctcf.motifs[0], []
    one_sweep = best.chains[0]._replace(trace=best.chains[0].trace[:1])
    for number, width in enumerate((100, 2), 1):
        rows = np.resize(best.matrix.probabilities, (width, 4))
        target = replace(best.match.target, name=HOSTILE[0], id=HOSTILE[1])
        changes = {
            "matrix": replace(best.matrix, id=f"motif_{number}", probabilities=rows),
            "sites": best.sites._make(column[: 20 * (width == 2)] for column in best.sites),
            "match": best.match._replace(target=target, offset=0, family=HOSTILE[2]),
            "agreement": best.agreement._replace(agree=False, rhat=np.nan, effective_size=np.nan),
        }
        changes |= {"lower": rows, "upper": rows, "chains": [one_sweep], "burn_in": 0}
        motifs.append(replace(best, flag="simple repeat", **changes))
    names = [f"{HOSTILE[at % len(HOSTILE)]}{at}" for at in range(len(ctcf.sequences.names))]
    record = ctcf.record | {"warnings": list(HOSTILE)}
    return replace(
        ctcf, motifs=motifs, sequences=replace(ctcf.sequences, names=names), record=record
    )


def _groups(design, iterations=30):
    return find_groups(
        simulate_groups(design).cohort, sampling=Sampling(chains=2, iterations=iterations)
    )


@pytest.fixture(scope="session")
def small_groups():
    return _groups(Design(), iterations=None)


@pytest.fixture(scope="session")
def large_groups():
    return _groups(Design(genes=600, mirnas=70, samples=40, groups=12, density=0.15, noise=0.01))


@pytest.fixture(scope="session")
def no_group():
    return _groups(Design(groups=0, samples=30))


@pytest.fixture(scope="session")
def hostile_groups(small_groups):
    cohort = small_groups.cohort
    names = {
        kind: [f"{HOSTILE[at % len(HOSTILE)]}{at}" for at in range(len(getattr(cohort, kind)))]
        for kind in ("genes", "mirnas", "samples")
    }
    return replace(small_groups, cohort=replace(cohort, **names))


@pytest.fixture(scope="session")
def terms():
    """An enrichment table in which only G1 has significant terms."""
    rows = [("G1", name, 10.0**-power) for power, name in zip((400, 30, 9), HOSTILE, strict=False)]
    rows += [("G1", "cell cycle", 0.04), ("G2", "not enriched", 0.5)]
    table = pd.DataFrame(rows, columns=["group", "name", "fdr"])
    return table.assign(
        term=table["name"],
        pvalue=table["fdr"],
        bonferroni=table["fdr"],
        overlap=2,
        fold=3.0,
        genes="a,b",
    )
