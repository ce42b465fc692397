class: GalaxyWorkflow
label: Peaks to named motifs and their sites
doc: >-
  Finds the motifs in the strongest peaks, names them after JASPAR, and lists their sites in all
  the peaks, in genome coordinates.
license: MIT
release: "0.1.0"
creator:
  - class: Organization
    name: The motifmir project
inputs:
  Peaks:
    type: data
    format: [bed, encodepeak, interval, tabular]
    doc: BED, or narrowPeak as MACS writes it.
  Genome:
    type: data
    format: [fasta, fasta.gz, twobit]
    doc: The build on which the peaks were called, as FASTA or 2bit.
  Peaks to search:
    type: int
    default: 1000
    doc: Motifs are found in this many of the strongest peaks.
  Part of JASPAR:
    type: string
    default: vertebrates
    restrictions: [vertebrates, plants, insects, fungi, nematodes, urochordates, all]
    doc: Whose known motifs give the names.
outputs:
  Motifs:
    outputSource: Find motifs/motifs
  Logos:
    outputSource: Find motifs/logos
  Logo of each motif:
    outputSource: Find motifs/each_logo
  Motifs in MEME format:
    outputSource: Find motifs/meme
  Report:
    outputSource: Find motifs/report
  Complete result:
    outputSource: Find motifs/saved
  Known motifs:
    outputSource: Name motifs/matches
  Sequences of the peaks:
    outputSource: Get sequences/sequences
  Sites in the genome:
    outputSource: Scan for sites/sites
steps:
  Find motifs:
    tool_id: motifmir_discover
    tool_version: 0.1.0+galaxy0
    doc: Search around the summits of the strongest peaks.
    in:
      input|file: Peaks
      input|genome|genome: Genome
      advanced|top: Peaks to search
      taxon: Part of JASPAR
    state:
      input:
        kind: regions
        genome: {source: history}
        window: null
      control: null
      count: 3
      shape:
        width: {mode: range, min_width: 6, max_width: 30}
        sites: zero-or-one
        strands: auto
        palindromes: false
      advanced: {mask_lowercase: false, alphabet: auto, background_order: null, motif_prior: null,
        background_prior: 1.0}
      sampling:
        split: {mode: all, chains: 4, iterations: null}
        burn_in: null
        seed: 1
      output:
        wanted: [motifs, logos, each_logo, meme, report]
        palette: blue-red
        figure_format: null
    out:
      motifs:
        rename: Motifs
      logos:
        rename: Logos
      each_logo:
        rename: Logo of each motif
      meme:
        rename: Motifs in MEME format
      report:
        rename: Report
      saved:
        rename: Complete result
  Name motifs:
    tool_id: motifmir_match
    tool_version: 0.1.0+galaxy0
    doc: List the closest known motifs.
    in:
      motifs: Find motifs/meme
      library|taxon: Part of JASPAR
    state:
      library: {kind: jaspar}
      advanced:
        top: 5
        max_evalue: 10.0
        only: []
        strands: auto
    out:
      matches:
        rename: Known motifs
  Get sequences:
    tool_id: motifmir_sequences
    tool_version: 0.1.0+galaxy0
    doc: Cut every peak, whole.
    in:
      input|file: Peaks
      input|genome|genome: Genome
    state:
      input:
        kind: regions
        genome: {source: history}
        window: 0
      advanced: {top: null, mask_lowercase: false}
    out:
      sequences:
        rename: Sequences of the peaks
  Scan for sites:
    tool_id: motifmir_scan
    tool_version: 0.1.0+galaxy0
    doc: List the sites in every peak.
    in:
      motifs: Find motifs/meme
      input|file: Get sequences/sequences
    state:
      input: {kind: sequences}
      max_pvalue: 0.0001
      format: bed
      advanced:
        max_qvalue: 1.0
        order: best
        letters: {background: auto}
        pseudocount: 0.1
        only: []
        strands: auto
        top: null
        mask_lowercase: false
        alphabet: auto
    out:
      sites:
        rename: Sites in the genome
