class: GalaxyWorkflow
label: miRNA and UTR sequences to groups and their motifs
doc: >-
  Predicts targets by seed matching, finds the groups that expression supports, and searches the
  UTRs of each group's genes for motifs.
license: MIT
release: "0.1.0"
creator:
  - class: Organization
    name: The motifmir project
inputs:
  Mature miRNAs:
    type: data
    format: [fasta, fasta.gz, tabular]
    doc: FASTA, such as miRBase's mature.fa.
  UTRs:
    type: data
    format: [fasta, fasta.gz, tabular]
    doc: 3'UTRs in FASTA, named as the genes in the expression table are.
  Gene expression:
    type: data
    format: [tabular, tabular.gz, csv, txt, xlsx, excel.xls]
    doc: Genes in rows and samples in columns, as raw counts, TPM, logs or ratios.
  miRNA expression:
    type: data
    format: [tabular, tabular.gz, csv, txt, xlsx, excel.xls]
    doc: The same samples, under the same names.
  Sample sheet:
    type: data
    format: [tabular, tabular.gz, csv, txt, xlsx, excel.xls]
    optional: true
    doc: Pairs samples whose names differ, and gives their conditions.
  Species:
    type: string
    optional: true
    doc: For files that mix species, a code such as hsa.
outputs:
  Predicted targets:
    outputSource: Predict targets/targets
  Interactions:
    outputSource: Find miRNA groups/edges
  Groups:
    outputSource: Find miRNA groups/groups
  Members:
    outputSource: Find miRNA groups/members
  Picture of the network:
    outputSource: Find miRNA groups/picture
  Picture of each group:
    outputSource: Find miRNA groups/each_group
  Network for the viewer:
    outputSource: Find miRNA groups/cyjs
  Network for Cytoscape:
    outputSource: Find miRNA groups/cx2
  Report:
    outputSource: Find miRNA groups/report
  Complete result:
    outputSource: Find miRNA groups/saved
  Motifs of groups:
    outputSource: Find motifs of groups/table
  Logos of each group:
    outputSource: Find motifs of groups/logos
  Sites of each group:
    outputSource: Find motifs of groups/sites
  Motifs in words:
    outputSource: Find motifs of groups/summary
  Motifs in MEME format:
    outputSource: Find motifs of groups/meme
  Complete result of the motifs:
    outputSource: Find motifs of groups/saved
steps:
  Predict targets:
    tool_id: motifmir_targets
    tool_version: 0.1.0+galaxy0
    doc: Make the prior from seed matches.
    in:
      mirnas: Mature miRNAs
      utrs: UTRs
      species: Species
    state:
      advanced: {weakest_site: 6mer, list_sites: false}
    out:
      targets:
        rename: Predicted targets
  Find miRNA groups:
    tool_id: motifmir_groupmir
    tool_version: 0.1.0+galaxy0
    doc: Sample until the chains agree.
    in:
      mrna: Gene expression
      mirna: miRNA expression
      design|samples: Sample sheet
      prior: Predict targets/targets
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
        split: {mode: all, chains: 4, iterations: null}
        burn_in: null
        seed: 1
        max_iterations: 4000
      output:
        threshold: 0.9
        wanted: [edges, groups, members, picture, each_group, cyjs, cx2, report]
        style: auto
        palette: blue-red
        figure_format: null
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
  Find motifs of groups:
    tool_id: motifmir_group_motifs
    tool_version: 0.1.0+galaxy0
    doc: Search the UTRs of each group against the others.
    in:
      result: Find miRNA groups/saved
      mirnas: Mature miRNAs
      utrs: UTRs
      names|species: Species
    state:
      names: {gene_map: null, mirna_aliases: null}
      advanced: {min_probability: 0.5, motifs: 3, min_width: 6, max_width: 8, chains: 4,
        iterations: null, burn_in: null, seed: 1}
    out:
      table:
        rename: Motifs of groups
      logos:
        rename: Logos of each group
      sites:
        rename: Sites of each group
      summary:
        rename: Motifs in words
      meme:
        rename: Motifs in MEME format
      saved:
        rename: Complete result of the motifs
