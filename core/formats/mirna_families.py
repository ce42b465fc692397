"""TargetScan's miR_Family_Info: which miRNAs share each seed."""

from typing import NamedTuple

from motifmir.errors import InputError
from motifmir.formats.table import Table


class Member(NamedTuple):
    """A miRNA of a seed family."""

    family: str
    seed: str
    taxon: str
    name: str
    accession: str = ""


def read_families(table: Table) -> list[Member]:
    """The rows of TargetScan's miR_Family_Info."""
    wanted = ("mirfamily", "seedm8", "speciesid", "mirbaseid", "mirbaseaccession")
    found = [table.find(word) for word in wanted]
    columns = [at for at in found if at is not None]
    if None in found[:4]:
        raise InputError(
            f"{table.name} is not TargetScan's miR_Family_Info, which has the columns miR family, "
            "Seed+m8, Species ID and MiRBase ID."
        )
    rows = zip(*(names.tolist() for names in table.read(columns).names), strict=True)
    return [Member(*row) for row in rows]
