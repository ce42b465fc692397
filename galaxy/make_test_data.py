"""Simulate tools/wrappers/test-data, which is also the local Galaxy's example data.

Run it with the Python that has motifmir. The planted answers, on which the tests assert:

- Peaks and promoters hold CTCF's consensus, CCACCAGGTGGCAG, with few changes.
- miR-1 and miR-2 repress GENE1 to GENE25, and miR-3 and miR-4 repress GENE26 to GENE50.
  Those genes' UTRs hold the miRNAs' seed sites, and the gene sets "first module" and
  "second module" list them.
"""

import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parents[1] / "tools" / "wrappers" / "test-data"
MOTIF = "CCACCAGGTGGCAG"
PEAKS, SPACING = 80, 300
GENES = [f"GENE{number}" for number in range(1, 151)]
MIRNAS = [f"sim-miR-{number}" for number in range(1, 13)]
SAMPLES = [f"sample{number}" for number in range(1, 41)]
GROUPS = ((slice(0, 2), slice(0, 25)), (slice(2, 4), slice(25, 50)))  # miRNAs, genes

rng = np.random.default_rng(8)


def random_dna(length: int) -> str:
    return "".join(rng.choice(list("ACGT"), length))


def reverse_complement(dna: str) -> str:
    return dna.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def write_rows(name: str, rows: Iterable[Iterable[object]]) -> None:
    (FOLDER / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))


def write_fasta(name: str, sequences: Mapping[str, str]) -> None:
    write_rows(name, ([f">{header}\n{letters}"] for header, letters in sequences.items()))


def simulate_genome() -> None:
    """One site in the middle of each stretch of the chromosome; the first is exact."""
    stretches = []
    for number in range(PEAKS):
        site = "".join(random_dna(1) if number and rng.random() < 0.1 else base for base in MOTIF)
        flank = (SPACING - len(MOTIF)) // 2
        site = reverse_complement(site) if number % 2 else site
        stretches.append(random_dna(flank) + site + random_dna(flank))
    write_fasta("genome.fa", {"chr1": "".join(stretches)})
    starts = [SPACING * number + 100 for number in range(PEAKS)]
    write_rows("peaks.bed", (["chr1", at, at + 100, f"peak{n}"] for n, at in enumerate(starts, 1)))
    write_fasta("sequences.fa", {f"peak{n}": dna[100:200] for n, dna in enumerate(stretches, 1)})
    write_fasta("control.fa", {f"flank{n}": dna[:100] for n, dna in enumerate(stretches, 1)})
    genes = list(zip(GENES[:10], starts, strict=False))
    write_rows("genes.txt", ([gene] for gene, _ in genes))
    write_rows(
        "genes.gtf",
        (
            ["chr1", "simulated", "gene", at + 101, at + 200, ".", "+", ".", f'gene_id "{gene}";']
            for gene, at in genes
        ),
    )


def simulate_cohort() -> None:
    mirna = rng.normal(size=(len(MIRNAS), len(SAMPLES)))
    mrna = rng.normal(scale=0.3, size=(len(GENES), len(SAMPLES)))
    predicted = rng.random((len(MIRNAS), len(GENES))) < 0.1
    for mirnas, genes in GROUPS:
        mrna[genes] -= 0.35 * mirna[mirnas].sum(axis=0)
        predicted[mirnas, genes] = True
    for kind, names, logs in (("gene", GENES, mrna), ("mirna", MIRNAS, mirna)):
        counts = rng.poisson(2 ** (logs + rng.uniform(7, 10, size=(len(names), 1))))
        rows = ([name, *row] for name, row in zip(names, counts, strict=True))
        write_rows(f"{kind}_counts.tsv", [[kind, *SAMPLES], *rows])
    sheet = (
        [name, ("control", "treated")[at % 2], f"batch{at // 20 + 1}"]
        for at, name in enumerate(SAMPLES)
    )
    write_rows("samples.tsv", [["sample", "condition", "batch"], *sheet])
    pairs = ([MIRNAS[j], GENES[i], round(rng.uniform(50, 100))] for j, i in np.argwhere(predicted))
    write_rows("predictions.tsv", [["mirna", "gene", "score"], *pairs])

    mature = ["T" + random_dna(21) for _ in MIRNAS]
    write_fasta("mirnas.fa", {n: s.replace("T", "U") for n, s in zip(MIRNAS, mature, strict=True)})
    sites = [reverse_complement(letters[:8]) for letters in mature]
    utrs = {}
    for gene, targeted in zip(GENES, predicted.T, strict=True):
        middle = "".join(sites[j] + random_dna(30) for j in np.flatnonzero(targeted))
        utrs[gene] = random_dna(60) + middle + random_dna(60)
    write_fasta("utrs.fa", utrs)
    sets = {"first module": GENES[:25], "second module": GENES[25:50], "others": GENES[100:]}
    write_rows("gene_sets.gmt", ([n, f"simulated {n}", *genes] for n, genes in sets.items()))


def save_chain(index: int) -> None:
    """Pack what other tools read of one chain of groupmir, as its wrapper does."""
    arguments = (
        "groupmir --mrna gene_counts.tsv --mirna mirna_counts.tsv --prior predictions.tsv "
        f"--iterations 300 --chain-index {index}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        result = Path(scratch) / "result"
        program = Path(sys.executable).with_name("motifmir")
        subprocess.run([program, *arguments.split(), "--output", result], cwd=FOLDER, check=True)
        with zipfile.ZipFile(
            FOLDER / f"groups_chain_{index}.zip", "w", zipfile.ZIP_DEFLATED
        ) as saved:
            for name in ("run.json", "posterior.npz"):
                saved.write(result / name, f"result/{name}")


def main() -> None:
    simulate_genome()
    simulate_cohort()
    write_rows("motif.jaspar", [[">planted planted"]] + [
        [f"{letter} [ {' '.join('37' if base == letter else '1' for base in MOTIF)} ]"]
        for letter in "ACGT"
    ])  # fmt: skip
    save_chain(0)
    save_chain(1)


if __name__ == "__main__":
    main()
