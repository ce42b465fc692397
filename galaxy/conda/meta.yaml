# Build from a clone with: conda build -c conda-forge -c bioconda galaxy/conda
package:
  name: motifmir
  version: "0.1.0"

source:
  git_url: ../..

build:
  number: 0
  # Kernels are compiled for each kind of CPU after installing, by `motifmir warmup`.
  noarch: python
  script: python -m pip install . --no-deps --no-build-isolation
  entry_points:
    - motifmir = motifmir.cli._main:run

requirements:
  host:
    - python >=3.15
    - pip
    - setuptools >=84
  run:
    - python >=3.15
    - biopython >=1.89
    - charset-normalizer >=3.5
    - click >=8.5
    - lxml >=6.2
    - numba >=0.68
    - numpy >=2.5
    - pandas >=3.1
    - pillow >=13.1
    - py2bit >=1
    - py4cytoscape >=1.13,<2
    - pyfaidx >=0.9
    - python-calamine >=0.12
    - python-isal >=1.9
    - reportlab >=5.2
    - requests >=2.34
    - rich >=15
    - scipy >=1.18
    - threadpoolctl >=3.8
    - xopen >=2.1

test:
  commands:
    - motifmir --version
    - motifmir simulate motifs -o planted
    - motifmir discover planted/sequences.fa --motifs 1 -o found
    - grep -w true found/motifs.tsv

about:
  summary: Bayesian discovery of sequence motifs and of miRNA-gene groups
  # The second is that of the JASPAR extract.
  license: MIT AND CC-BY-4.0
  license_file:
    - LICENSE
    - core/matching/JASPAR.md
    - core/report/FONT_LICENSE.txt
