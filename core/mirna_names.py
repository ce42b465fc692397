"""The forms that one miRNA's name takes in different files."""

import re
from typing import NamedTuple

from motifmir.errors import SettingsError

#: miRBase's prefix for each species in TargetScan's downloads, by NCBI taxonomy ID.
PREFIXES = {
    "9606": "hsa", "10090": "mmu", "10116": "rno", "9598": "ptr", "9544": "mml", "9615": "cfa",
    "9913": "bta", "13616": "mdo", "9031": "gga", "8364": "xtr", "7955": "dre", "7227": "dme",
    "6239": "cel",
}  # fmt: skip
_COMMON_NAMES = {"human": "hsa", "mouse": "mmu", "rat": "rno", "zebrafish": "dre", "fly": "dme"}

_NAME = re.compile(r"(?:([a-z]{3,4}\d?)-)?(mir|let|lin|lsy|bantam)(?:-?(\d.*)|-(.+))?")
_ISOMIR_OR_PROBE = re.compile(r"(?<=[35]p)\.\d$|(?<=-\d)(\d*[a-z]?)\.\d$|(?:_x)?_st$")
_ARM = re.compile(r"-[35]p$|\*$")
_ACCESSION = re.compile(r"mi(mat)?\d{7}")


class MirnaKey(NamedTuple):
    """`species` is empty for a name without a prefix. `stem` keeps the arm: mir-21-5p."""

    species: str
    stem: str

    @property
    def armless(self) -> str:
        return _ARM.sub("", self.stem)


def _key(name: str) -> MirnaKey | None:
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", name.strip().lower())
    if "-" in text:
        text = _ISOMIR_OR_PROBE.sub(lambda found: found[1] or "", text)
    else:  # R has made every dash a point, and a star one too
        text = re.sub(r"\.$", "*", text)
    text = re.sub(r"[._ ]", "-", text).replace("-star", "*").replace("microrna", "mir")
    if found := _NAME.fullmatch(text):
        return MirnaKey(found[1] or "", "-".join(filter(None, (found[2], found[3] or found[4]))))
    return None


def is_mirna_name(name: str) -> bool:
    first = re.split(r"[/+|,;]", name)[0]
    return bool(_key(first) or _ACCESSION.fullmatch(first.lower()))


def mirna_keys(name: str) -> list[MirnaKey]:
    """What a name stands for: one miRNA, or each of those merged in it, as in miR-15a/b-5p."""
    first, *others = (part.strip() for part in re.split(r"[/+|,;]", name.lower()))
    keys = [_key(first) or MirnaKey("", first if _ACCESSION.fullmatch(first) else name.casefold())]
    if not is_mirna_name(first):
        return keys
    siblings = 0  # where the present run of names that differ only by a letter began
    for part in others:
        species, stem = keys[-1]
        if part in ("5p", "3p"):
            keys.append(MirnaKey(species, f"{keys[-1].armless}-{part}"))
        elif letter := re.fullmatch(r"([a-z])(-[35]p|\*)?", part):
            # In miR-15a/b-5p the arm is written once, for all.
            arm = letter[2] or stem.removeprefix(keys[-1].armless)
            keys[siblings:] = [
                key._replace(stem=key.stem + arm) if key.stem == key.armless else key
                for key in keys[siblings:]
            ]
            unlettered = re.sub(r"[a-z]$", "", keys[-1].armless)
            keys.append(MirnaKey(species, unlettered + letter[1] + arm))
        elif key := _key(f"mir-{part}" if part[:1].isdecimal() else part):
            siblings = len(keys)
            keys.append(MirnaKey(key.species or species, key.stem))
        elif _ACCESSION.fullmatch(part):
            keys.append(MirnaKey("", part))
    return keys


def species_prefix(species: str) -> str:
    """miRBase's prefix for a species given by prefix, taxonomy ID or common name."""
    word = species.strip().lower()
    prefix = PREFIXES.get(word) or _COMMON_NAMES.get(word, word)
    if not re.fullmatch(r"[a-z]{3,4}\d?|\d+", prefix):
        raise SettingsError("--species takes miRBase's prefix, such as hsa, or a taxonomy ID.")
    return prefix


def taxon_prefixes(cell: str) -> list[str]:
    """The species in a cell of taxonomy IDs: 9606, 9606.0, 9,606, 9.606E+03 or 9606;10090."""
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", cell):
        cell = f"{float(cell):.0f}"
    taxa = re.findall(r"\d{4,}", re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", cell))
    return [PREFIXES.get(taxon, taxon) for taxon in taxa]
