"""An ontology in OBO format, such as GO's go-basic.obo."""

import re
from dataclasses import dataclass
from pathlib import Path

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.files import GIGABYTE, read_utf8

# Only is_a and part_of carry annotations upward: a gene that regulates a process is no part of it.
_STATEMENT = re.compile(
    r"\n[ \t]*(?:\[(\w+)\]|(id|name|alt_id|is_a|is_obsolete|replaced_by):[ \t]*(\S.*)"
    r"|relationship:[ \t]*part_of[ \t]+(\S+))"
)


@dataclass(frozen=True, eq=False)
class Ontology:
    """`current` leads from every ID that is in use, merged or replaced to the one in use."""

    names: dict[str, str]
    parents: dict[str, list[str]]
    current: dict[str, str]

    def lineage(self, term: str) -> set[str]:
        """A term and all its ancestors."""
        found, waiting = {term}, [term]
        while waiting:
            for parent in self.parents.get(waiting.pop(), ()):
                if parent not in found:
                    found.add(parent)
                    waiting.append(parent)
        return found


def _stanzas(text: str) -> list[dict[str, list[str]]]:
    terms: list[dict[str, list[str]]] = []
    stanza: dict[str, list[str]] = {}
    for kind, tag, value, whole in _STATEMENT.findall("\n" + text):
        if kind:
            stanza = {}
            terms += [stanza] * (kind == "Term")
        elif whole:
            stanza.setdefault("is_a", []).append(whole)
        else:
            stanza.setdefault(tag, []).append(value.strip() if tag == "name" else value.split()[0])
    return [term for term in terms if "id" in term]


def read_ontology(path: Path, account: Account) -> Ontology:
    ontology, replaced = Ontology({}, {}, {}), {}
    for stanza in _stanzas(read_utf8(path, GIGABYTE).decode()):
        term, other_ids = stanza["id"][0], stanza.get("alt_id", [])
        if stanza.get("is_obsolete") != ["true"]:
            ontology.names[term] = stanza.get("name", [""])[0]
            ontology.parents[term] = stanza.get("is_a", [])
            ontology.current.update(dict.fromkeys([term, *other_ids], term))
        elif len(successors := stanza.get("replaced_by", [])) == 1:
            replaced.update(dict.fromkeys([term, *other_ids], successors[0]))
    if not ontology.names:
        raise InputError(f"{path} is not an ontology in OBO format: it has no [Term].")
    for old, new in replaced.items():
        if new in ontology.current:
            ontology.current.setdefault(old, ontology.current[new])
    account.add_file("ontology", path)
    account.count("ontology", "terms read", len(ontology.names))
    return ontology
