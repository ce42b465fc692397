- doc: The planted interactions and functions are found.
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
    Gene sets:
      class: File
      path: ../../../tools/wrappers/test-data/gene_sets.gmt
      filetype: txt
    Sample sheet:
      class: File
      path: ../../../tools/wrappers/test-data/samples.tsv
      filetype: tabular
    Threshold: 0.9
  outputs:
    Interactions:
      asserts:
        - that: has_text_matching
          expression: 'sim-miR-[12]\tGENE([1-9]|1\d|2[0-5])\t(1|0\.9\d*)\t'
          min: 45
        - that: has_text_matching
          expression: 'sim-miR-[34]\tGENE(2[6-9]|[34]\d|50)\t(1|0\.9\d*)\t'
          min: 45
    Enrichment:
      asserts:
        - that: has_text_matching
          expression: 'G\d\tfirst module\t2[3-5]\t'
        - that: has_text_matching
          expression: 'G\d\tsecond module\t2[3-5]\t'
    Network for Cytoscape:
      asserts:
        - that: has_text_matching
          expression: 'first module'
    Picture of each group:
      element_tests:
        G1:
          asserts:
            - that: has_image_width
              min: 200
