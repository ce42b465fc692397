"""A motif result in plain words: the finding, reasons to trust or doubt it, and the methods."""

import math

import numpy as np

from motifmir.matching.library import jaspar
from motifmir.motifs.result import Motif, MotifResult
from motifmir.motifs.settings import SIGNIFICANCE
from motifmir.report.page import CAUTION, GOOD, NOTE, Check, Finding
from motifmir.report.wording import counted, decimal, from_log, listed, percent, scientific

SURE_SITE = 0.9
#: An E-value above this would not survive a second look at much else.
_BORDERLINE = 1e-3
_CENTRAL = 1e-3
_ALPHABETS = {"dna": "DNA", "rna": "RNA", "protein": "protein"}
_SITE_MODELS = {
    "one": "one site",
    "zero-or-one": "zero or one site",
    "any": "any number of sites",
}
_FLAGS = {
    "simple repeat": "Repeats are common in any sequence, though some proteins do bind them.",
    "duplicated stretch": "Its sites are copies of one stretch, such as a transposon, so they "
    "are not independent evidence.",
    "composition bias": "It reflects patches rich in certain letters more than a pattern.",
}


def _sequences(result: MotifResult) -> str:
    kind = f"{_ALPHABETS[result.sequences.alphabet]} sequence"
    return counted(len(result.sequences.names), kind)


def holders(motif: Motif) -> int:
    """How many sequences have a site."""
    return int(np.count_nonzero(np.bincount(motif.sites.sequences)))


def is_central(motif: Motif) -> bool:
    return motif.log_central_pvalue <= math.log(_CENTRAL)


def _likeness(motif: Motif) -> str:
    if not (match := motif.match):
        return ""
    family = f" (family: {match.family})" if match.family else ""
    return f" It resembles the known motif of {match.target.name}{family}."


def describe(motif: Motif, result: MotifResult) -> str:
    """The figures of one motif, as sentences."""
    held, total = holders(motif), len(result.sequences.names)
    text = (
        f"Width {motif.matrix.width}, with {counted(len(motif.sites.starts), 'site')} in {held:,} "
        f"of {counted(total, 'sequence')} ({percent(held / total)}). "
        f"E-value {from_log(motif.log_evalue)}."
    )
    if enriched := motif.enrichment:
        text += (
            f" It is {enriched.ratio:,.1f} times as frequent as in the controls "
            f"(p\xa0=\xa0{from_log(enriched.log_pvalue)})."
        )
    if motif.match:
        text += f"{_likeness(motif)} The match has E-value {scientific(motif.match.evalue)}."
    return text


def describe_positions(motif: Motif) -> str:
    if not len(motif.sites.starts):
        return "No site is probable enough to report."
    return (
        f"The middle third holds {percent(motif.central_share)} of the sites "
        f"(p\xa0=\xa0{from_log(motif.log_central_pvalue)})."
    )


def describe_chains(motif: Motif) -> str:
    agreement = motif.agreement
    return (
        f"Chains that agree lie on top of one another. After burn-in, R-hat is "
        f"{decimal(agreement.rhat)} with {decimal(agreement.effective_size, 0)} effective draws; "
        f"the motif is in {percent(agreement.presence)} of the draws, and no chain's matrix is "
        f"further than {decimal(agreement.spread)} from their mean."
    )


def motif_finding(result: MotifResult) -> Finding:
    found = [motif for motif in result.motifs if motif.significant]
    if not found:
        return _nothing_found(result)
    best, others = found[0], found[1:]
    share = holders(best) / len(result.sequences.names)
    subject = "The strongest" if others else "The motif"
    if any(motif.log_evalue < best.log_evalue for motif in others):
        subject = "The motif ranked first"  # flags and controls come before the E-value
    text = (
        f"{subject}, {best.matrix.consensus}, occurs in "
        f"{percent(share)} of the sequences{', mostly near their centres' * _mostly_central(best)}."
    )
    text += f" It is flagged “{best.flag}”." * bool(best.flag) + _likeness(best)
    names = dict.fromkeys(motif.match.target.name for motif in found if motif.match)
    if further := list(names)[bool(best.match) :]:
        text += f" Other motifs resemble {listed(further)}."
    if not best.agreement.agree:
        text += " The chains disagree about it, so treat its details as provisional."
    headline = f"{counted(len(found), 'significant motif')} in {_sequences(result)}"
    return Finding(headline, text, _checks(result, found))


def _mostly_central(motif: Motif) -> bool:
    return is_central(motif) and motif.central_share > 0.5


def _nothing_found(result: MotifResult) -> Finding:
    against = "the controls" if "control" in result.record["inputs"] else "chance"
    text = f"No pattern in these sequences stands out from {against}. "
    if result.motifs:
        text += "The best candidates are shown for completeness; they should not be reported."
    else:
        text += "The search ended without any candidate."
    advice = Check(
        NOTE,
        "What to try",
        "A rare or weak motif can be missed. More sequences help, and so do shorter ones: the "
        "strongest peaks, cut to about 100 bases around their summits.",
    )
    if result.sequences.alphabet == "protein":
        advice = advice._replace(text="A weak motif can be missed. More sequences help.")
    checks = [*_rejections(result, CAUTION), advice]
    return Finding(f"No significant motif was found in {_sequences(result)}", text, checks)


def _names(motifs: list[Motif]) -> str:
    return listed([motif.matrix.id for motif in motifs])


def _checks(result: MotifResult, found: list[Motif]) -> list[Check]:
    checks, best = [], found[0]
    if clear := [motif for motif in found if motif.log_evalue <= math.log(_BORDERLINE)]:
        text = (
            f"The E-value of {clear[0].matrix.id} is {from_log(clear[0].log_evalue)}: the number "
            "of motifs this good that the same search would find in sequences with no motif."
        )
        checks.append(Check(GOOD, "Far beyond chance", text))
    if weak := [motif for motif in found if motif not in clear]:
        text = (
            f"The evidence for {_names(weak)} is modest (E-value above {_BORDERLINE}). "
            "Confirm it on other sequences."
        )
        checks.append(Check(CAUTION, "Only just significant", text))
    checks.append(_agreement(found))
    if sites := len(best.sites.starts):
        sure = int((best.sites.probabilities >= SURE_SITE).sum())
        text = (
            f"Of the {counted(sites, 'site')} of {best.matrix.id}, {sure:,} "
            f"({percent(sure / sites)}) {'has' if sure == 1 else 'have'} probability {SURE_SITE} "
            "or more. Choose sites for experiments by their probability in sites.tsv."
        )
        if 2 * sure >= sites:
            checks.append(Check(GOOD, "Most sites are well placed", text))
        else:
            checks.append(Check(NOTE, "Single sites are uncertain", text))
    if is_central(best):
        text = f"For {best.matrix.id}: {describe_positions(best).lower()} "
        text += "In peaks, that is a sign of direct binding."
        checks.append(Check(GOOD, "Sites gather at the centre", text))
    for flag in dict.fromkeys(motif.flag for motif in found if motif.flag):
        flagged = _names([motif for motif in found if motif.flag == flag])
        checks.append(Check(CAUTION, f"{flag.capitalize()}: {flagged}", _FLAGS[flag]))
    if any(motif.match for motif in found):
        text = "Members of a family bind nearly the same motif, so a match may be to a relative."
        checks.append(Check(NOTE, "A name points to a family", text))
    return checks + _rejections(result, NOTE)


def _rejections(result: MotifResult, verdict: str) -> list[Check]:
    """Why the motifs that are not significant are not."""
    checks = []
    if weak := [motif for motif in result.motifs if not (motif.significant or motif.abandoned)]:
        lowest = from_log(min(motif.log_evalue for motif in weak))
        text = (
            f"An E-value above {SIGNIFICANCE} is within reach of chance, and the lowest here is "
            f"{lowest}. Do not report these."
        )
        checks.append(Check(verdict, f"Not significant: {_names(weak)}", text))
    if abandoned := [motif for motif in result.motifs if motif.abandoned]:
        text = (
            "The search scored it well, but nearly all draws hold another motif or none. "
            "Do not report it."
        )
        checks.append(Check(verdict, f"Abandoned by the chains: {_names(abandoned)}", text))
    return checks


def _agreement(found: list[Motif]) -> Check:
    chains = len(found[0].trace)
    if unsettled := [motif for motif in found if not motif.agreement.agree]:
        text = (
            f"The matrix and site probabilities of {_names(unsettled)} may change in another "
            "run. Run for longer with --iterations."
        )
        return Check(CAUTION, "The chains do not agree", text)
    if chains == 1:
        text = "It is steady, but agreement can only be judged between several chains."
        return Check(NOTE, "Only one chain was run", text)
    text = f"All {chains} chains, each with its own random numbers, agree on {_names(found)}."
    return Check(GOOD, "The chains agree", text)


def motif_methods(result: MotifResult) -> str:
    record = result.record
    settings, model = record["settings"], record["model"]
    narrowest, widest = model["widths"]
    widths = f"width {narrowest}" if narrowest == widest else f"widths of {narrowest} to {widest}"
    controlled = "control" in record["inputs"]
    adapted = " and adapted to each sequence" * model["background_adapted"]
    text = (
        f"Motifs were sought in {_sequences(result)} with motifmir {record['version']}, a Bayesian "
        f"Gibbs sampler, allowing {_SITE_MODELS[settings['sites']]} in each sequence"
        f"{', on either strand' * result.both_strands}, and {widths}"
        f"{', for palindromes only' * settings['palindromes']}. The background was a Markov chain "
        f"of order {model['background_order']}, learned from the "
        f"{'control' if controlled else 'input'} sequences{adapted}. Candidates were found by "
        "expectation-maximisation from over-represented words. "
    )
    if result.motifs:
        sweeps = [motif.trace.shape[1] for motif in result.motifs]
        text += (
            f"Each motif was sampled by {counted(len(result.motifs[0].trace), 'chain')} of "
            f"{'up to ' * (min(sweeps) < max(sweeps))}{counted(max(sweeps), 'sweep')} (seed "
            f"{record['seed']}); matrices are posterior means. "
        )
    text += (
        f"Motifs were called significant at an E-value of {SIGNIFICANCE} or less, which allows for "
        f"the search{' and requires enrichment over the controls' * controlled}."
    )
    if any(motif.match for motif in result.motifs):
        text += (
            f" They were named by comparison with {jaspar(settings['taxon']).title} (CC BY 4.0)."
        )
    return text
