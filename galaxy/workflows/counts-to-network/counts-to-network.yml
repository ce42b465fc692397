class: GalaxyWorkflow
label: Count tables to a miRNA network and its functions
doc: >-
  Finds groups of miRNAs and the genes they repress, tests each group for enriched functions, and
  draws the network with those functions.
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
  Gene sets:
    type: data
    format: [txt, tabular, tabular.gz]
    doc: A GMT file, or a GAF file of the Gene Ontology.
  Ontology:
    type: data
    format: [obo, txt]
    optional: true
    doc: Needed with a GAF file, go-basic.obo.
  Sample sheet:
    type: data
    format: [tabular, tabular.gz, csv, txt, xlsx, excel.xls]
    optional: true
    doc: Pairs samples whose names differ, and gives their conditions.
  Threshold:
    type: float
    default: 0.9
    doc: Draw the interactions with at least this probability.
outputs:
  Enrichment:
    outputSource: Find functions/enrichment
  Genes of each group:
    outputSource: Find functions/gene_lists
  Gene universe:
    outputSource: Find functions/universe
  Interactions:
    outputSource: Draw the network/edges
  Groups:
    outputSource: Draw the network/groups
  Members:
    outputSource: Draw the network/members
  Picture of the network:
    outputSource: Draw the network/picture
  Picture of each group:
    outputSource: Draw the network/each_group
  Network for the viewer:
    outputSource: Draw the network/cyjs
  Network for Cytoscape:
    outputSource: Draw the network/cx2
  Report:
    outputSource: Draw the network/report
  Complete result:
    outputSource: Draw the network/saved
steps:
  Find miRNA groups:
    tool_id: motifmir_groupmir
    tool_version: 0.1.0+galaxy0
    doc: Sample until the chains agree.
    in:
      mrna: Gene expression
      mirna: miRNA expression
      design|samples: Sample sheet
      prior: Predicted targets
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
      output: {threshold: 0.9, wanted: null, style: auto, palette: blue-red, figure_format: null}
    out:
      saved:
        hide: true
  Find functions:
    tool_id: motifmir_enrich
    tool_version: 0.1.0+galaxy0
    doc: Test each group, and list its genes.
    in:
      result: Find miRNA groups/saved
      functions|gene_sets: Gene sets
      functions|ontology: Ontology
    state:
      functions: {gene_set_map: null, min_set_size: 3, max_set_size: null}
    out:
      enrichment:
        rename: Enrichment
      gene_lists:
        rename: Genes of each group
      universe:
        rename: Gene universe
  Draw the network:
    tool_id: motifmir_network
    tool_version: 0.1.0+galaxy0
    doc: Draw it with the functions of the groups.
    in:
      result: Find miRNA groups/saved
      threshold: Threshold
      functions|gene_sets: Gene sets
      functions|ontology: Ontology
    state:
      functions: {gene_set_map: null, min_set_size: 3, max_set_size: null}
      output:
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
      enrichment:
        hide: true
