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
    - python >=3.11
    - pip
    - setuptools >=69
  run:
    - python >=3.11
    - biopython >=1.85
    - charset-normalizer >=3.3
    - click >=8.2
    - lxml >=5
    - numba >=0.61
    - numpy >=2.0
    - pandas >=2.2
    - pillow >=10.1
    - py2bit >=1
    - py4cytoscape >=1.13,<2
    - pyfaidx >=0.8
    - python-calamine >=0.12
    - python-isal >=1.6
    - reportlab >=4
    - requests >=2.31
    - rich >=13
    - scipy >=1.13
    - threadpoolctl >=3.5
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
