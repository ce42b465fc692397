"""The canonical types of miRNA target site, weakest first."""

SITE_TYPES = ("6mer", "7mer-A1", "7mer-m8", "8mer")
#: A pair's score is the sum over its sites. The weights follow the types' usual order of
#: efficacy, on about the scale of TargetScan's context scores; they are not fitted to any data.
HUNDREDTHS = (3, 10, 16, 31)
_TARGETSCAN = {"7mer-1a": "7mer-a1", "8mer-1a": "8mer", "1": "7mer-a1", "2": "7mer-m8", "3": "8mer"}
_WEIGHTS = {name.lower(): weight / 100 for name, weight in zip(SITE_TYPES, HUNDREDTHS, strict=True)}


def site_weight(site_type: str) -> float:
    """The weight of a type as we or TargetScan write it. Other types count as the weakest."""
    name = site_type.lower()
    return _WEIGHTS.get(_TARGETSCAN.get(name, name), _WEIGHTS["6mer"])
