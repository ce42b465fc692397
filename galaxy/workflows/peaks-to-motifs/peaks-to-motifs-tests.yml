- doc: The planted motif is found, named and placed in the genome.
  job:
    Peaks:
      class: File
      path: ../../../tools/wrappers/test-data/peaks.bed
      filetype: bed
    Genome:
      class: File
      path: ../../../tools/wrappers/test-data/genome.fa
      filetype: fasta
    Peaks to search: 60
    Part of JASPAR: vertebrates
  outputs:
    Motifs:
      asserts:
        - that: has_text_matching
          expression: 'motif_1\t\w*(CACCAGGTGGCA|TGCCACCTGGTG)\w*\t.*\ttrue\t.*CTCF'
    Known motifs:
      asserts:
        - that: has_text_matching
          expression: 'motif_1\tMA\S+\tCTCF'
    Sites in the genome:
      asserts:
        - that: has_text_matching
          expression: 'chr1\t14\d\t15\d\tmotif_1\t'
        - that: has_text_matching
          expression: '\tmotif_1\t'
          min: 65
    Logo of each motif:
      element_tests:
        motif_1:
          asserts:
            - that: has_image_width
              min: 200
