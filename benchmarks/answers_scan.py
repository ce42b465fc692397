"""Whether `scan` finds FIMO's sites: `python -m benchmarks.answers_scan`, with fimo on PATH."""

import pandas as pd

from benchmarks.cases import CASES
from benchmarks.peers import FIMO
from motifmir.scanning.run import scan
from motifmir.scanning.settings import ScanSettings

MEGABASES, THRESHOLD = 50, 1e-4


def main() -> None:
    folder = CASES["scan"].folder(MEGABASES)
    if not (folder / "fimo.out").exists():
        print("FIMO:", FIMO.measure(folder))
    theirs = pd.read_table(folder / "fimo.out")
    theirs = theirs.rename(columns={"motif_id": "motif", "sequence_name": "sequence"})
    # A looser threshold shows what p-value we give the sites that only FIMO reports.
    loose = scan(folder / "motifs.meme", folder / "input.fa", ScanSettings(2 * THRESHOLD))
    both = loose.merge(theirs, "outer", ["motif", "sequence", "start", "strand"])
    ours, fimo = both["pvalue"] <= THRESHOLD, both["p-value"].notna()
    print(f"shared {(ours & fimo).sum():,}; only ours {(ours & ~fimo).sum():,}; ", end="")
    print(f"only FIMO's {(fimo & ~ours).sum():,}")
    differing = both["pvalue"][ours != fimo].fillna(1)
    print(f"our p-values of those that differ: {differing.min():.3g} to {differing.max():.3g}")
    ratio = (both["pvalue"] / both["p-value"])[ours & fimo]
    print("our p-value over FIMO's:", ratio.quantile([0.01, 0.5, 0.99]).round(3).to_dict())


if __name__ == "__main__":
    main()
