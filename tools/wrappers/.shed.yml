name: motifmir
owner: motifmir
type: unrestricted
description: Bayesian discovery of sequence motifs, and of groups of miRNAs and their targets
long_description: |
  motifmir finds motifs in peaks, promoters and other sequences with a Gibbs sampler, names them
  and scans for their sites. From paired miRNA and gene expression it infers groups of miRNAs
  and the genes they repress, with their functions and a network for Cytoscape.
categories:
  - Motif Tools
  - RNA
  - Systems Biology
  - Transcriptomics
auto_tool_repositories:
  name_template: "{{ tool_id }}"
  description_template: "motifmir: {{ tool_name }}"
suite:
  name: suite_motifmir
  description: Bayesian discovery of sequence motifs, and of groups of miRNAs and their targets
