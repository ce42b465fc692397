"""What the Cytoscape tests share."""

from dataclasses import replace

import requests

from motifmir.groupmir.result import GroupMirResult

ODD_MIRNAS = ["mmu-miR-30e*", "miR-15a/b,16", "TWIN"]
ODD_GENES = ["a,b", "x|y=z", 'say "x"', "<b>&amp;", "=1+1", "NA", "TGF-β1", "TWIN", "long" * 20]


def ask(method, url, **request):
    with requests.Session() as session:
        session.trust_env = False
        return session.request(method, url, timeout=10, **request)


def with_cohort(result, **changes):
    return GroupMirResult(replace(result.cohort, **changes), result.posterior, result.record)


def with_odd_names(result):
    """The members of the surest pairs, renamed."""
    names = {}
    for kind, odd in (("mirna", ODD_MIRNAS), ("gene", ODD_GENES)):
        renamed = dict(zip(result.edges[kind].unique(), odd, strict=False))
        names[f"{kind}s"] = [renamed.get(name, name) for name in getattr(result.cohort, f"{kind}s")]
    return with_cohort(result, **names)


def pairs_at(result, threshold):
    edges = result.edges[result.edges["probability"] >= threshold]
    return sorted(zip(edges["mirna"], edges["gene"], strict=True))


def pairs_in(aspects):
    """The names at the ends of each edge of a checked CX2 document."""
    names = {node["id"]: node["v"]["name"] for node in aspects["nodes"]}
    return sorted((names[edge["s"]], names[edge["t"]]) for edge in aspects["edges"])
