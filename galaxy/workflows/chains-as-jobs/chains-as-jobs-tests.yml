- doc: Two chains, merged, find the planted interactions.
  job:
    Gene expression:
      class: File
      path: ../../../tools/wrappers/test-data/gene_counts.tsv
      filetype: tabular
    miRNA expression:
      class: File
      path: ../../../tools/wrappers/test-data/mirna_counts.tsv
      filetype: tabular
    Predicted targets:
      class: File
      path: ../../../tools/wrappers/test-data/predictions.tsv
      filetype: tabular
    Chains: 2
    Sweeps: 400
    Seed: 1
  outputs:
    Interactions:
      asserts:
        - that: has_text_matching
          expression: 'sim-miR-[12]\tGENE([1-9]|1\d|2[0-5])\t(1|0\.9\d*)\t'
          min: 45
        - that: has_text_matching
          expression: 'sim-miR-[34]\tGENE(2[6-9]|[34]\d|50)\t(1|0\.9\d*)\t'
          min: 45
    Complete result:
      asserts:
        - that: has_archive_member
          path: result/posterior.npz
