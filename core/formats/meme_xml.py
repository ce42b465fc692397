"""A result as MEME XML, with every element that the MEME Suite's parser insists on."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from lxml import etree

from motifmir import __version__
from motifmir.formats.xml_text import xml_text
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.result import Motif, MotifResult

#: Each letter of a site is an element, so a large result lists an even sample of its sites.
MOST_SITES = 500
_SITE_MODELS = {"one": "oops", "zero-or-one": "zoops", "any": "anr"}


def _add(parent: Any, tag: str, text: object = None, **attributes: object) -> Any:
    element = etree.SubElement(
        parent, tag, {key: xml_text(value) for key, value in attributes.items()}
    )
    element.text = None if text is None else str(text)
    return element


def _add_array(parent: Any, letters: str, values: Iterable[float], style: str = ".6f") -> None:
    array = _add(parent, "alphabet_array")
    for letter, value in zip(letters, values, strict=True):
        _add(array, "value", format(value, style), letter_id=letter)


def _listed(motif: Motif) -> list[int]:
    count = len(motif.sites.starts)
    return np.linspace(0, count - 1, min(count, MOST_SITES)).astype(int).tolist()


def _add_training_set(root: Any, result: MotifResult) -> None:
    sequences = result.sequences
    letters = LETTERS[sequences.alphabet]
    training = _add(
        root,
        "training_set",
        primary_sequences=result.record["inputs"]["sequences"]["file"] or "sequences",
        primary_count=len(sequences),
        primary_positions=sum(map(len, sequences.letters)),
    )
    name = {"dna": "DNA", "rna": "RNA", "protein": "Protein"}[sequences.alphabet]
    alphabet = _add(training, "alphabet", name=name, like=sequences.alphabet)
    aliases = {"dna": {"T": "U"}, "rna": {"U": "T"}}.get(sequences.alphabet, {})
    for letter, complement in zip(letters, reversed(letters), strict=True):
        element = _add(alphabet, "letter", id=letter, symbol=letter)
        if letter in aliases:
            element.set("aliases", aliases[letter])
        if sequences.alphabet == "dna":
            element.set("complement", complement)
    unknown = "X" if sequences.alphabet == "protein" else "N"
    _add(alphabet, "letter", id=unknown, symbol=unknown, equals=letters)
    with_sites = {int(m.sites.sequences[at]) for m in result.motifs for at in _listed(m)}
    for index in sorted(with_sites):
        length = len(sequences.letters[index])
        _add(
            training,
            "sequence",
            id=f"sequence_{index}",
            name=sequences.names[index],
            length=length,
            weight=1,
        )
    _add_array(_add(training, "letter_frequencies"), letters, result.background)


def _add_model(root: Any, result: MotifResult) -> None:
    settings, chosen = result.record["settings"], result.record["model"]
    strands = "both" if result.both_strands else "forward"
    entries = {
        "command_line": f"motifmir discover (version {__version__})",
        "host": "unknown",
        "type": _SITE_MODELS[settings["sites"]],
        "nmotifs": len(result.motifs),
        "evalue_threshold": "inf",
        "object_function": "posterior probability",
        "min_width": chosen["widths"][0],
        "max_width": chosen["widths"][1],
        "minsites": 1,
        "maxsites": max((len(motif.sites.starts) for motif in result.motifs), default=1),
        # MEME's tuning, which has no counterpart here.
        "wnsites": 0,
        "spmap": "uni",
        "spfuzz": 0,
        "prior": "dirichlet",
        "beta": f"{sum(chosen['motif_prior']):g}",
        "maxiter": max((motif.trace.shape[1] for motif in result.motifs), default=1),
        "distance": 0,
        "num_positions": sum(map(len, result.sequences.letters)),
        "seed": settings["seed"],
        "strands": strands if result.sequences.alphabet == "dna" else "none",
        "priors_file": "",
        "reason_for_stopping": "Reported the best candidates.",
    }
    model = _add(root, "model")
    for tag, text in entries.items():
        _add(model, tag, text)
    background = _add(model, "background_frequencies", source="--sequences--", order=0)
    _add_array(background, LETTERS[result.sequences.alphabet], result.background)


def _add_motif(parent: Any, result: MotifResult, motif: Motif) -> None:
    matrix = motif.matrix
    log_odds = np.log2(matrix.probabilities / result.background)
    relative_entropy = float((matrix.probabilities * log_odds).sum())
    bits = float((matrix.probabilities * np.log2(matrix.probabilities * len(matrix.letters))).sum())
    sites = len(motif.sites.starts)
    element = _add(
        parent, "motif", id=matrix.id, name=matrix.id, alt=matrix.name, width=matrix.width,
        sites=sites, ic=f"{bits:.1f}", re=f"{relative_entropy:.1f}",
        llr=round(sites * relative_entropy * np.log(2)), e_value=f"{matrix.evalue:.2e}",
        bayes_threshold=f"{np.log2(sum(map(len, result.sequences.letters)) / max(sites, 1)):.2f}",
        elapsed_time=0,
    )  # fmt: skip
    for tag, rows, style in (
        ("scores", 100 * log_odds, ".0f"),
        ("probabilities", matrix.probabilities, ".6f"),
    ):
        table = _add(_add(element, tag), "alphabet_matrix")
        for row in rows:
            _add_array(table, matrix.letters, row, style)
    # Numbers and alphabet letters only, so this part is safely, and far more quickly, parsed.
    reference = str.maketrans(
        {letter: f'<letter_ref letter_id="{letter}"/>' for letter in matrix.letters}
    )
    strands = ("plus", "minus") if result.both_strands else ("none",)
    listed = _listed(motif)
    chosen = [column[listed].tolist() for column in motif.sites]
    entries = (
        f'<contributing_site sequence_id="sequence_{sequence}" position="{start}" '
        f'strand="{strands[strand]}" pvalue="{max(1 - probability, 1e-6):.2e}">'
        f"<left_flank/><site>{text.translate(reference)}</site><right_flank/></contributing_site>\n"
        for sequence, start, strand, probability, text in zip(
            *chosen, result.site_texts(motif, listed), strict=True
        )
    )
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    element.append(
        etree.fromstring(f"<contributing_sites>\n{''.join(entries)}</contributing_sites>", parser)
    )


def meme_xml(result: MotifResult) -> bytes:
    root = etree.Element("MEME", version="5.4.1", release=f"motifmir {__version__}")
    _add_training_set(root, result)
    _add_model(root, result)
    motifs = _add(root, "motifs")
    for motif in result.motifs:
        _add_motif(motifs, result, motif)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
