"""A GroupMiR result in plain words: the finding, reasons to trust or doubt it, and the methods."""

from typing import NamedTuple

import pandas as pd

from motifmir.enrichment.settings import SIGNIFICANT_FDR
from motifmir.groupmir.convergence import MAX_EDGE_ERROR, MAX_RHAT
from motifmir.groupmir.result import CONFIDENT, GroupMirResult
from motifmir.network.layout import label_of
from motifmir.network.settings import DEFAULT_THRESHOLD
from motifmir.report.page import CAUTION, GOOD, NOTE, Check, Finding
from motifmir.report.rows import rows_of
from motifmir.report.wording import counted, decimal, listed

_FEW_SAMPLES = 15


class Group(NamedTuple):
    """Its core members, the most probable first, and its significant terms if any were tested."""

    name: str
    probability: float
    effect: float
    mirnas: list[str]
    genes: list[str]
    terms: pd.DataFrame | None

    @property
    def found(self) -> bool:
        return self.probability >= CONFIDENT

    @property
    def best_term(self) -> str:
        return "" if self.terms is None or self.terms.empty else self.terms["name"].iloc[0]


def groups_of(result: GroupMirResult, enrichment: pd.DataFrame | None = None) -> list[Group]:
    members: dict[tuple[str, str], list[str]] = {}
    core = result.members[result.members["core"]]
    for group, kind, name in rows_of(core, "group kind name"):
        members.setdefault((group, kind), []).append(name)
    hits = None if enrichment is None else enrichment[enrichment["fdr"] <= SIGNIFICANT_FDR]
    return [
        Group(
            name,
            group.probability,
            group.effect,
            members[name, "mirna"],
            members[name, "gene"],
            None
            if hits is None
            else hits[hits["group"] == name].sort_values("pvalue", kind="stable"),
        )
        for name, group in result.consensus.items()
    ]


def some(names: list[str], most: int = 4) -> str:
    return listed([label_of(name) for name in names], most)


def groupmir_finding(
    result: GroupMirResult, groups: list[Group], threshold: float = DEFAULT_THRESHOLD
) -> Finding:
    found, samples = [g for g in groups if g.found], counted(len(result.cohort.samples), "sample")
    pairs = int((result.edge_estimates.probability >= threshold).sum())
    if found:
        headline = f"{counted(len(found), 'group')} of miRNAs and the genes they repress"
        largest = max(found, key=lambda group: len(group.genes))
        text = (
            f"In {samples}, {counted(len(found), 'group')} and {counted(pairs, 'single pair')} "
            f"reach probability {CONFIDENT}"
            f"{f' and {threshold:g} respectively' * (threshold != CONFIDENT)}. "
            f"{'The largest' if found[1:] else 'The group'}, {largest.name}, links "
            f"{some(largest.mirnas)} to {counted(len(largest.genes), 'gene')}"
        )
        text += f", enriched in “{largest.best_term}”." if largest.best_term else "."
    else:
        headline = f"No group was found in {samples}"
        text = (
            f"No group reaches probability {CONFIDENT}, so the expression holds no clear sign of "
            "repression. That does not show that there is none."
        )
        if result.record["settings"]["model"] != "paper":
            text += " The ranking of pairs below rests mainly on the sequence scores."
    if not result.record["convergence"]["converged"]:
        text += " The chains do not agree, so this result is provisional."
    return Finding(headline, text, _checks(result, groups))


def _agreement(result: GroupMirResult) -> Check:
    convergence, sweeps = (
        result.record["convergence"],
        counted(result.record["iterations"], "sweep"),
    )
    chains = len(convergence["chains"])
    figures = (
        f"After {sweeps}, R-hat is {decimal(convergence['judged_rhat'], 3)} (at most "
        f"{MAX_RHAT} is wanted) and the error of pair probabilities is "
        f"{decimal(convergence['edge_error'], 3)} (at most {MAX_EDGE_ERROR})."
    )
    if not convergence["converged"]:
        advice = " Do not rely on the probabilities: run for longer with --iterations."
        return Check(CAUTION, "The chains do not agree", figures + advice)
    if chains == 1:
        advice = " Agreement can only be judged between several chains."
        return Check(NOTE, "Only one chain was run", figures + advice)
    return Check(GOOD, f"All {chains} chains agree", figures)


def _checks(result: GroupMirResult, groups: list[Group]) -> list[Check]:
    checks, samples = [_agreement(result)], len(result.cohort.samples)
    if result.record["settings"]["model"] == "paper":
        text = (
            "On real cohorts it can form groups from the prior alone, or from co-expression with "
            "no binding site. Compare with the default model."
        )
        checks.append(Check(CAUTION, "This is the published model", text))
    if samples < _FEW_SAMPLES:
        text = "With so few, miRNAs that rise and fall together are hard to tell apart."
        checks.append(Check(CAUTION, f"Only {counted(samples, 'sample')}", text))
    if tentative := [group.name for group in groups if not group.found]:
        text = f"A group below probability {CONFIDENT} is a lead, not a finding."
        checks.append(Check(NOTE, f"Tentative: {listed(tentative)}", text))
    if any(group.found for group in groups):
        surer = (
            "A group pools the evidence of all its genes, so it can be certain while each of its "
            "pairs is not. Choose pairs to follow up from the top of edges.tsv."
        )
        cause = (
            "The evidence is that genes fall where the miRNAs rise. A shared cause, such as the "
            "mix of cell types, can do that too. Only an experiment shows repression."
        )
        checks += [
            Check(NOTE, "Groups are surer than pairs", surer),
            Check(NOTE, "This is association", cause),
        ]
    else:
        text = (
            "More samples help most. Check that the samples are paired correctly, and give known "
            "covariates such as batch."
        )
        checks.append(Check(NOTE, "What to try", text))
    return checks


def groupmir_methods(result: GroupMirResult, threshold: float, enriched: bool) -> str:
    record, cohort = result.record, result.cohort
    model = "as published"
    if record["settings"]["model"] != "paper":
        model = "in motifmir's default form"
        if factors := record.get("hidden_factors"):
            model += f", adjusted for {counted(factors, 'hidden factor')}"
    if cohort.covariate_names:
        model += f", with the covariates {some(cohort.covariate_names, 8)}"
    text = (
        f"Groups of miRNAs and their targets were inferred from "
        f"{counted(len(cohort.genes), 'gene')} and {counted(len(cohort.mirnas), 'miRNA')} in "
        f"{counted(len(cohort.samples), 'paired sample')}, with "
        f"{counted(len(cohort.pair_score), 'candidate pair')} as the prior, using motifmir "
        f"{record['version']}. The model was GroupMiR (Le and Bar-Joseph, NIPS 2011), which puts "
        f"an Indian buffet process prior on overlapping groups, {model}. The posterior was sampled "
        f"by {counted(len(result.posterior.chains), 'chain')} of "
        f"{counted(record['iterations'], 'sweep')}, discarding the first {record['burn_in']:,} "
        f"(seed {record['seed']}). Groups were reported at a posterior probability of {CONFIDENT} "
        f"or more, and pairs at {threshold:g} or more."
    )
    if enriched:
        text += (
            " Each group's genes were tested for over-representation in gene sets by the "
            "hypergeometric test, against the analysed genes that could have been targets, at a "
            f"false discovery rate of {SIGNIFICANT_FDR}."
        )
    return text
