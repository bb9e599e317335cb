# PBS and Torque.
rules:
  - name: pbs-time-limit
    means: stop
    match: 'PBS: job killed: walltime'
    explains: '\bTerminated\b|death signal|SignalException|exitcode: -15|[Rr]eceiv(?:ed|ing) SIGTERM'
    advice: >-
      Ask for more walltime, or save checkpoints and resume. If the job's output stopped long before, it had
      hung.
    source: src/resmom/mom_main.c in openpbs/openpbs
    examples:
      - '=>> PBS: job killed: walltime 3620 exceeded limit 3600'

  - name: pbs-out-of-memory
    means: error
    match:
      - 'PBS: job killed: p?v?mem '
      - '^Job \S+ has exceeded memory allocation on node'
      - '^Cgroup mem(?:sw|ory)? limit exceeded: '
    explains: 'abruptly|DataLoader worker|exitcode: -9|SIGKILL|code(?: =)? -9|\bKilled\b|TerminatedWorkerError'
    advice: >-
      The job used more host RAM (not GPU memory) than it had asked for. Raise its mem resource, or use fewer
      workers and load less at once.
    source: src/resmom/mom_main.c in openpbs/openpbs
    examples:
      - '=>> PBS: job killed: mem 8400000kb exceeded limit 8192000kb'

  - name: pbs-killed
    means: stop
    match: 'PBS: job killed: '
    examples:
      - '=>> PBS: job killed: ncpus 22.4 exceeded limit 8 (sum)'
