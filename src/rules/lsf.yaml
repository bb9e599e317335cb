# LSF's report on a job.
rules:
  # How the job ended and the memory that it used stay in view.
  - name: lsf-report
    means: noise
    tag: LSF report
    match:
      - '^Sender: LSF System <'
      - '^Job <.*> was submitted from host <'
      - '^Job was executed on host\(s\) <'
      - '> was used as the (?:home|working) directory\.$'
      - '^(?:Your job looked like:|# LSBATCH: User input|The output \(if any\) (?:follows:|is above this job summary\.))$'
      - '^#BSUB -'
    continues: '^(?:Subject: Job \d|(?:Started|Terminated|Results reported) (?:at|on) \w{3} \w{3} +\d)'
    examples:
      - |
        </home/kim/run> was used as the working directory.
        Started at Sat Mar  1 10:20:30 2025
      - '#BSUB -q gpu'

  # LSF sends SIGINT first when it ends a job, so Python prints KeyboardInterrupt.
  - name: lsf-time-limit
    means: stop
    match: '^TERM_RUNLIMIT: job killed'
    explains: '^KeyboardInterrupt|nterrupted|\bTerminated\b|^User defined signal|death signal|SignalException|exitcode: -15|[Rr]eceiv(?:ed|ing) SIG'
    advice: >-
      Ask for more time (bsub -W), or save checkpoints and resume. If the job's output stopped long before, it
      had hung.
    source: https://www.hpc.dtu.dk/lsf931/lsf_admin/backfill_run_limits.html
    examples:
      - 'TERM_RUNLIMIT: job killed after reaching LSF run time limit.'

  - name: lsf-out-of-memory
    means: error
    match: '^TERM_MEMLIMIT: job killed'
    explains: '^KeyboardInterrupt|nterrupted|\bTerminated\b|\bKilled\b|death signal|SignalException|abruptly|DataLoader worker|exitcode: -9|SIGKILL|code(?: =)? -9'
    advice: >-
      The job used more host RAM (not GPU memory) than it may. Raise the limit (bsub -M) and the reservation
      (rusage[mem=...]), or use fewer workers and load less at once.
    source: https://www.ibm.com/docs/pt/SSWRJV_10.1.0/lsf_resource_sharing/memory_limit_enforce.html
    examples:
      - 'TERM_MEMLIMIT: job killed after reaching LSF memory usage limit.'

  - name: lsf-killed
    means: stop
    match: '^TERM_[A-Z_]+: job killed'
    explains: '^KeyboardInterrupt|nterrupted|\bTerminated\b|\bKilled\b|death signal|SignalException|[Rr]eceiv(?:ed|ing) SIG'
    examples:
      - 'TERM_OWNER: job killed by owner.'

  - name: lsf-failed
    means: wrapper
    match:
      - '^Exited with signal termination: '
      - '^Exited with exit code [1-9]\d*\.$'
    examples:
      - 'Exited with exit code 1.'

  - name: lsf-completed
    means: success
    match: '^Successfully completed\.$'
    examples:
      - 'Successfully completed.'
