# A job configuration for motifmir's tools on a Slurm cluster. Copy what you need into your own.
# docs/galaxy-admin.md explains the two variables.
runners:
  local:
    load: galaxy.jobs.runners.local:LocalJobRunner
    workers: 2
  slurm:
    load: galaxy.jobs.runners.slurm:SlurmJobRunner

execution:
  default: local
  environments:
    local:
      runner: local
    motifmir_one_core:
      runner: slurm
      native_specification: --nodes=1 --ntasks=1 --cpus-per-task=1 --mem=8000
      env: &kernels
        # Only if the nodes cannot see kernels compiled into the installation itself.
        - name: MOTIFMIR_CACHE
          value: /shared/galaxy/motifmir-kernels
    # The samplers run four chains unless asked otherwise, one on each core.
    motifmir_four_cores:
      runner: slurm
      native_specification: --nodes=1 --ntasks=1 --cpus-per-task=4 --mem=16000
      env: *kernels
    # Only for a Galaxy on the user's own computer. Without the variable the tool sends nothing.
    motifmir_desktop:
      runner: local
      # env:
      #   - name: MOTIFMIR_CYTOSCAPE_URL
      #     value: http://127.0.0.1:1234/v1

tools:
  - {id: motifmir_discover, environment: motifmir_four_cores}
  - {id: motifmir_groupmir, environment: motifmir_four_cores}
  - {id: motifmir_group_motifs, environment: motifmir_four_cores}
  - {id: motifmir_scan, environment: motifmir_four_cores}
  - {id: motifmir_enrich, environment: motifmir_one_core}
  - {id: motifmir_match, environment: motifmir_one_core}
  - {id: motifmir_merge, environment: motifmir_one_core}
  - {id: motifmir_network, environment: motifmir_one_core}
  - {id: motifmir_sequences, environment: motifmir_one_core}
  - {id: motifmir_simulate, environment: motifmir_one_core}
  - {id: motifmir_targets, environment: motifmir_one_core}
  - {id: motifmir_chains, environment: local}
  - {id: motifmir_cytoscape, environment: motifmir_desktop}
