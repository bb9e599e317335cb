# Slurm, and Pyxis and submitit, which run on it.
rules:
  # Since 25.05, slurmstepd starts its messages with the time instead of its name.
  - name: slurm-glue
    means: glue
    match: '(?<![\s''"])\[\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\] error: '
    examples:
      - 'saving...[2025-03-01T10:20:30.114] error: loading'

  - name: slurm-queueing
    means: noise
    tag: Slurm
    match:
      - '^(?:srun|salloc): (?:job \d+ (?:queued and waiting|has been allocated)|Job \d+ step creation (?:temporarily|still) disabled|Step created for |(?:Pending|Granted) job allocation|Waiting for resource configuration|Nodes \S+ are ready for job)'
      - '^(?:cpu-bind|cpu_bind)(?:-\w+)?=(?:MASK|NONE|NULL)'
    examples:
      - 'srun: job 1200 queued and waiting for resources'

  - name: slurm-teardown
    means: noise
    tag: shutdown
    match: '^srun: (?:Job step aborted: Waiting up to|got SIGCONT|forcing job termination|[Tt]erminating (?:StepId=|job step)|launch/slurm: _step_signal: Terminating|Force Terminated )'
    examples:
      - 'srun: Job step aborted: Waiting up to 32 seconds for job step to finish.'

  # Ended from outside.
  - name: slurm-time-limit
    means: stop
    match:
      - '\*\*\* (?:JOB|STEP) \S+ (?:ON \S+ )?CANCELLED AT \S+ DUE TO TIME LIMIT'
      - '^State *: TIMEOUT\b'
    explains: '\bTerminated\b|^User defined signal|CANCELLED AT \S+ (?:\*\*\*|DUE to SIGNAL)|death signal|SignalException|exitcode: -15|[Rr]eceiv(?:ed|ing) SIGTERM'
    advice: >-
      The job reached its time limit. Ask for more time, or save checkpoints and resume; if its output stopped
      long before, it had hung.
    source: https://docs.rc.ufl.edu/scheduler/job_states
    examples:
      - 'slurmstepd: error: *** JOB 1200 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE TO TIME LIMIT ***'
      - 'State               : TIMEOUT'

  - name: slurm-cancelled
    means: stop
    match:
      - '\*\*\* JOB \S+ (?:ON \S+ )?CANCELLED AT (?!\S+ DUE TO TASK FAILURE)'
      - '\*\*\* STEP \S+ (?:ON \S+ )?CANCELLED AT \S+ DUE TO (?!TASK FAILURE)'
    explains: '\bTerminated\b|death signal|SignalException|exitcode: -15|[Rr]eceiv(?:ed|ing) SIGTERM'
    examples:
      - 'slurmstepd: error: *** JOB 1200 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE TO PREEMPTION ***'
      - '[2025-03-01T10:20:30.114] error: *** JOB 1200 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE to SIGNAL Terminated ***'
    counterexamples:
      - 'error: *** STEP 1200.0 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE TO TASK FAILURE ***'

  # Failures.
  - name: slurm-out-of-memory
    means: error
    match:
      - 'Detected \d+ (?:oom-kill event|oom_kill event)'
      - '(?:Job |Step |StepId=)\S+ exceeded (?:virtual memory limit|memory limit) \('
      - ': Exceeded job memory limit$'
    explains: 'abruptly died|DataLoader worker|exitcode: -9|SIGKILL|return code = -9|with code -9|\bKilled\b|Out Of Memory|terminated abruptly|TerminatedWorkerError|died unexpectedly|CANCELLED AT \S+ (?:\*\*\*|DUE to SIGNAL)'
    advice: >-
      The job used more host RAM (not GPU memory) than it had asked for. Raise --mem, or use fewer workers and
      load less at once.
    source: https://docs.nesi.org.nz/General/FAQs/What_does_oom_kill_mean/
    examples:
      - 'slurmstepd: error: Detected 1 oom_kill event in StepId=1200.batch. Some of the step tasks have been OOM Killed.'
      - 'slurmstepd: Job 1200 exceeded memory limit (8400000 > 8192000), being killed'
      - 'slurmstepd: error: StepId=1200.0 exceeded memory limit (8400000 > 8192000), being killed'

  # Older versions say this even of jobs that finished, when only the page cache reached the limit.
  - name: slurm-memory-limit-touched
    means: clue
    match: 'Exceeded (?:step|job) memory limit at some point'
    explains: '\bKilled\b|DataLoader worker|SIGKILL|exitcode: -9'
    examples:
      - 'slurmstepd: error: Exceeded step memory limit at some point.'

  - name: slurm-task-out-of-memory
    means: error
    match: 'error: (?<host>\S+): tasks? (?<rank>\d+)[\d,-]*: Out Of Memory'
    advice: >-
      The job used more host RAM (not GPU memory) than it had asked for. Raise --mem, or use fewer workers and
      load less at once.
    source: https://docs.rc.ufl.edu/scheduler/job_states
    examples:
      - 'srun: error: box7: task 2: Out Of Memory'

  - name: slurm-task-crashed
    means: error
    match: ': task (?<rank>\d+): (?:Segmentation fault|Bus error|Illegal instruction|Floating point exception)'
    examples:
      - 'srun: error: box7: task 2: Segmentation fault (core dumped)'

  - name: slurm-task-ended
    means: wrapper
    match: '(?:: task (?<rank>\d+)|: tasks [\d,-]+): (?:Exited with exit code [1-9]|Killed|Terminated|Aborted|Segmentation fault|Bus error)'
    examples:
      - 'srun: error: box7: tasks 0-3: Exited with exit code 1'

  # srun also cancels a step because one of its tasks failed.
  - name: slurm-step-cancelled
    means: wrapper
    match: '\*\*\* (?:JOB|STEP) \S+ (?:ON \S+ )?CANCELLED AT '
    examples:
      - 'slurmstepd: error: *** STEP 1200.0 ON box7 CANCELLED AT 2025-03-01T10:20:30 ***'
      - 'error: *** STEP 1200.0 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE TO TASK FAILURE ***'
      - 'error: *** STEP 1200.0 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE to SIGNAL Killed ***'

  - name: slurm-step-unkillable
    means: wrapper
    match: '\*\*\* (?:JOB|STEP) \S+ STEPD TERMINATED ON (?<node>\S+) AT \S+ DUE TO JOB NOT ENDING'
    advice: >-
      A process on {node} outlived SIGKILL, which usually means that it is stuck in a file system or a driver.
      Slurm drains such a node; tell its administrators.
    source: UnkillableStepTimeout in slurm.conf(5)
    examples:
      - 'slurmstepd: error: *** JOB 1200 STEPD TERMINATED ON box7 AT 2025-03-01T10:20:30 DUE TO JOB NOT ENDING WITH SIGNALS ***'

  - name: slurm-refused
    means: error
    as: unstarted
    match:
      - 'Batch job submission failed: '
      - 'Unable to allocate resources: '
      - 'Unable to (?:create step|confirm allocation) for job \d+: '
    examples:
      - 'srun: error: Unable to allocate resources: Requested node configuration is not available'

  - name: slurm-not-started
    means: error
    match:
      - 'Node failure on \S+$'
      - '^srun: error: (?:task \d+ launch failed: |Task launch for \S+ failed on node )'
      - 'STEPD TERMINATED ON \S+ AT \S+ DUE TO JOB NOT RUNNING'
    examples:
      - 'srun: error: task 3 launch failed: Unspecified error'
      - 'srun: error: Task launch for StepId=1200.0 failed on node box7: Invalid job credential'

  - name: slurm-not-executed
    means: error
    as: unstarted
    match: 'execve\(\): .+: (?:No such file|Permission denied|Exec format error)'
    examples:
      - 'slurmstepd: error: execve(): bad interpreter(/opt/env/bin/python): No such file or directory'

  - name: slurm-launch-failed
    means: wrapper
    match: '^srun: error: Application launch failed: '
    examples:
      - 'srun: error: Application launch failed: Invalid job credential'

  # Pyxis, which runs a step in a container. It quotes Enroot's reason, indented.
  - name: slurm-container-not-started
    means: error
    match: 'error: pyxis: (?:couldn''t start container|failed to (?:start container|import docker image|create container filesystem)|container start failed|--container-mounts: source path does not exist)'
    examples:
      - 'slurmstepd: error: pyxis: container start failed with error code: 1'
      - 'slurmstepd: error: pyxis: couldn''t start container'

  - name: slurm-container-reason
    means: clue
    match: 'error: pyxis:  +(?!\[(?:INFO|WARN))\S'
    explains: 'error: pyxis: '
    examples:
      - 'slurmstepd: error: pyxis:     enroot-mount: failed to mount: /srv/data: No such file or directory'
    counterexamples:
      - 'slurmstepd: error: pyxis:     [INFO] Querying registry for permission grant'
      - 'slurmstepd: error: pyxis: printing enroot log file:'

  # Its "Job completed successfully" is no sign of success: under Hydra, failed jobs print that too.
  - name: slurm-submitit-failed
    means: wrapper
    match: '^Submitted job triggered an exception$'
    examples:
      - 'submitit ERROR (2025-03-01 10:20:30,000) - Submitted job triggered an exception'

  - name: slurm-submitit-started
    means: text
    starts: process
    match: '^Starting with JobEnvironment\('
    examples:
      - 'submitit INFO (2025-03-01 10:20:30,000) - Starting with JobEnvironment(job_id=1200, hostname=box7)'

  # What seff says at the end.
  - name: slurm-completed
    means: success
    match: '^State: COMPLETED \(exit code 0\)'
    examples:
      - 'State: COMPLETED (exit code 0)'

  - name: slurm-state-failed
    means: wrapper
    match:
      - '^State *: (?:FAILED|OUT_OF_MEMORY|NODE_FAIL|CANCELLED)(?: \(exit code|$)'
      - 'FAILED \(non-zero exit code or other failure mode\)'
    examples:
      - 'State: FAILED (exit code 1)'
    counterexamples:
      - 'State: RUNNING'
