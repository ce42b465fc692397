class: GalaxyWorkflow
label: miRNA groups, one job for each chain
doc: >-
  Runs each chain as a job of its own, so that a cluster shares the work, and merges them. The
  result is that of one job with the same chains, sweeps and seed.
license: MIT
release: "0.1.0"
creator:
  - class: Organization
    name: The motifmir project
inputs:
  Gene expression:
    type: data
    format: [tabular, tabular.gz, csv, txt, xlsx, excel.xls]
    doc: Genes in rows and samples in columns, as raw counts, TPM, logs or ratios.
  miRNA expression:
    type: data
    format: [tabular, tabular.gz, csv, txt, xlsx, excel.xls]
    doc: The same samples, under the same names.
  Predicted targets:
    type: data
    format: [tabular, tabular.gz, csv, txt, xlsx, excel.xls]
    doc: A download from TargetScan or miRDB, or any list of miRNA and gene pairs.
  Sample sheet:
    type: data
    format: [tabular, tabular.gz, csv, txt, xlsx, excel.xls]
    optional: true
    doc: Pairs samples whose names differ, and gives their conditions.
  Chains:
    type: int
    default: 4
    doc: Each is one job.
  Sweeps:
    type: int
    default: 2000
    doc: Of each chain, burn-in included.
  Seed:
    type: int
    default: 1
    doc: The same seed gives the same result.
outputs:
  Interactions:
    outputSource: Merge chains/edges
  Groups:
    outputSource: Merge chains/groups
  Members:
    outputSource: Merge chains/members
  Picture of the network:
    outputSource: Merge chains/picture
  Picture of each group:
    outputSource: Merge chains/each_group
  Network for the viewer:
    outputSource: Merge chains/cyjs
  Network for Cytoscape:
    outputSource: Merge chains/cx2
  Report:
    outputSource: Merge chains/report
  Complete result:
    outputSource: Merge chains/saved
steps:
  Plan chains:
    tool_id: motifmir_chains
    tool_version: 0.1.0+galaxy0
    doc: Number the chains.
    in:
      count: Chains
    out:
      chains:
        hide: true
  Run each chain:
    tool_id: motifmir_groupmir
    tool_version: 0.1.0+galaxy0
    doc: One job for each number.
    in:
      mrna: Gene expression
      mirna: miRNA expression
      design|samples: Sample sheet
      prior: Predicted targets
      sampling|split|chain: Plan chains/chains
      sampling|split|iterations: Sweeps
      sampling|seed: Seed
    state:
      design:
        covariates: []
        condition: null
        replicates: null
        reference: null
      rows: {mrna_scale: auto, mirna_scale: auto, min_count: 5.0, top_genes: null, top_mirnas: null,
        keep_genes: null, keep_mirnas: null}
      predictions: {prior_score: null, prior_direction: auto, mirna_families: null, are_weights: false}
      names: {gene_map: null, mirna_aliases: null, species: null}
      functions: {gene_sets: null, ontology: null, gene_set_map: null, min_set_size: 3,
        max_set_size: null}
      advanced:
        fit: {model: default}
        centre: true
        alpha: null
      sampling:
        split: {mode: planned}
        burn_in: null
        max_iterations: 4000
      output: {threshold: 0.9, wanted: null, style: auto, palette: blue-red, figure_format: null}
    out:
      saved:
        hide: true
  Merge chains:
    tool_id: motifmir_merge
    tool_version: 0.1.0+galaxy0
    doc: Join them, and check that they agree.
    in:
      results: Run each chain/saved
    state:
      source:
        kind: groups
        threshold: 0.9
        wanted: [edges, groups, members, picture, each_group, cyjs, cx2, report]
        style: auto
      output: {palette: blue-red, figure_format: null}
    out:
      edges:
        rename: Interactions
      groups:
        rename: Groups
      members:
        rename: Members
      picture:
        rename: Picture of the network
      each_group:
        rename: Picture of each group
      cyjs:
        rename: Network for the viewer
      cx2:
        rename: Network for Cytoscape
      report:
        rename: Report
      saved:
        rename: Complete result
