- doc: The planted interactions and seeds are found.
  job:
    Mature miRNAs:
      class: File
      path: ../../../tools/wrappers/test-data/mirnas.fa
      filetype: fasta
    UTRs:
      class: File
      path: ../../../tools/wrappers/test-data/utrs.fa
      filetype: fasta
    Gene expression:
      class: File
      path: ../../../tools/wrappers/test-data/gene_counts.tsv
      filetype: tabular
    miRNA expression:
      class: File
      path: ../../../tools/wrappers/test-data/mirna_counts.tsv
      filetype: tabular
  outputs:
    Interactions:
      asserts:
        - that: has_text_matching
          expression: 'sim-miR-[12]\tGENE([1-9]|1\d|2[0-5])\t(1|0\.9\d*)\t'
          min: 45
        - that: has_text_matching
          expression: 'sim-miR-[34]\tGENE(2[6-9]|[34]\d|50)\t(1|0\.9\d*)\t'
          min: 45
    Motifs of groups:
      asserts:
        - that: has_text_matching
          expression: '\ttrue\t[678]mer\S*\tsim-miR-[12]\t'
        - that: has_text_matching
          expression: '\ttrue\t[678]mer\S*\tsim-miR-[34]\t'
    Logos of each group:
      element_tests:
        G1:
          asserts:
            - that: has_image_width
              min: 200
