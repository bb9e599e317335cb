# Open MPI, other MPI launchers and Horovod.
rules:
  - name: openmpi-abort
    means: wrapper
    match:
      - '^MPI_ABORT was invoked on rank (?<rank>\d+) in communicator'
      - 'application called MPI_Abort\([^,]+, -?[1-9]\d*\) - process (?<rank>\d+)'
    continues: '^(?:Proc: \[|Errorcode: |with errorcode |NOTE: invoking MPI_ABORT|You may or may not see output|exactly when Open MPI kills|-{40,}$)'
    examples:
      - |
        MPI_ABORT was invoked on rank 1 in communicator MPI_COMM_WORLD
        with errorcode 1.
        NOTE: invoking MPI_ABORT causes Open MPI to kill all MPI processes.
      - 'application called MPI_Abort(MPI_COMM_WORLD, 1) - process 3'

  - name: openmpi-rank-killed
    means: error
    match: 'noticed that process rank (?<rank>\d+) with PID \S+ on node (?<host>\S+) exited on signal 9\b'
    continues: '^-{40,}$'
    advice: >-
      Rank {rank} was killed and printed nothing, which usually means that {host} ran out of memory (not its
      GPUs). Ask for more RAM or load less; the kernel's or scheduler's log confirms it.
    source: https://www.kernel.org/doc/gorman/html/understand/understand016.html
    examples:
      - 'mpirun noticed that process rank 5 with PID 0 on node box7 exited on signal 9 (Killed).'

  # Some versions put the signal on the next line.
  - name: openmpi-rank-crashed
    means: error
    match: 'noticed that process rank (?<rank>\d+) with PID \S+ on node (?<host>\S+) exited on(?: signal (?:11|7|4)\b|$)'
    continues: '^(?:signal \d+ \(|-{40,}$)'
    examples:
      - 'mpirun noticed that process rank 5 with PID 0 on node box7 exited on signal 11 (Segmentation fault).'

  - name: openmpi-rank-exited
    means: wrapper
    match:
      - 'noticed that process rank (?<rank>\d+) with PID \S+ on node (?<host>\S+) exited on signal'
      - 'has exited due to process rank (?<rank>\d+) with PID'
      - 'detected that one or more processes exited with non-zero status'
      - '^= +BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES'
    continues: '^(?:(?:thus causing )?the job to be terminated\.|Process name: |Exit code: |"abort"\. This may have|terminated by signals sent by|= +(?:PID|RANK|EXIT CODE|KILLED BY|CLEANING UP|YOU CAN IGNORE)|[-=]{40,}$)'
    examples:
      - |
        prterun has exited due to process rank 1 with PID 0 on node box7 calling
        "abort". This may have caused other processes in the application to be

  # The report that follows it names the rank, and makes the better cause.
  - name: openmpi-job-aborted
    means: wrapper
    fallback: true
    match: '^Primary job +terminated normally, but \d+ process'
    headline: A process exited with a non-zero exit code, and mpirun ended the job
    continues: '^(?:a non-zero exit code\.|-{40,}$)'
    examples:
      - |
        Primary job  terminated normally, but 1 process returned
        a non-zero exit code. Per user-direction, the job has been aborted.

  - name: openmpi-signal-report
    means: error
    match: '^\[[\w.-]+:\d+\] Signal: (?:Segmentation fault|Bus error|Illegal instruction|Floating point exception)'
    examples:
      - '[box7:04101] Signal: Segmentation fault (11)'

  - name: openmpi-signal-details
    means: noise
    tag: crash report
    match:
      - '\*\*\* (?:Process received signal|End of error message) \*\*\*$'
      - '\d\] (?:Signal code|Failing at address|Associated errno): '
    examples:
      - '[box7:04101] *** Process received signal ***'

  - name: openmpi-no-slots
    means: error
    match: '^There are not enough slots available in the system to satisfy the (?<count>\d+)'
    advice: >-
      The hosts offer fewer than the {count} slots asked for. Give each host's count, as in -H
      localhost:{count}, or pass --oversubscribe.
    source: https://github.com/horovod/horovod/issues/978
    examples:
      - 'There are not enough slots available in the system to satisfy the 8'

  - name: openmpi-unreachable
    means: error
    match: '^At least one pair of MPI processes are unable to reach each other'
    headline: At least one pair of MPI processes are unable to reach each other
    examples:
      - 'At least one pair of MPI processes are unable to reach each other for'

  - name: openmpi-call-failed
    means: error
    match: '\*\*\* An error occurred in MPI_\w+$'
    continues: '\*\*\* +(?:reported by process|on (?:communicator|a NULL|win)|MPI_ERR|and (?:potentially|MPI will))'
    examples:
      - |
        [box7:04101] *** An error occurred in MPI_Bcast
        [box7:04101] *** on communicator MPI_COMM_WORLD
        [box7:04101] *** MPI_ERR_TRUNCATE: message truncated

  # Chatter.
  - name: openmpi-help-messages
    means: noise
    tag: MPI
    match:
      - 'more process(?:es have| has) sent help message'
      - 'Set MCA parameter "orte_base_help_aggregate" to 0'
      - 'Read -1, expected \d+, errno = 1$'
    examples:
      - '[box7:04100] 3 more processes have sent help message help-mpi-btl-openib.txt / no device params found'

  - name: openmpi-fabric-hints
    means: noise
    tag: MPI
    match:
      - '^(?:WARNING: )?(?:There was an error initializing an OpenFabrics device|No preset parameters were found for the device that Open MPI)'
      - '^By default, for Open MPI 4\.0 and later, infiniband ports'
      - 'A high-performance Open MPI point-to-point messaging module$'
    continues:
      - '^(?:-{30,}$|(?:Local (?:host|adapter|port|device)|Device (?:name|vendor ID|vendor part ID)|Module|Host): |detected:$|to true\.$|lower performance\.$)'
      - '^(?:are not used by default\.|You can override this policy|was unable to find any relevant|Another transport will be used|(?:NOTE|Note): You can (?:disable|turn off) this warning|btl_\w+ to 0\.)'
      - '^(?:Default device parameters will be used|performance\. +You can edit any|btl_openib_device_param_files MCA|device\.$)'
    examples:
      - |
        WARNING: There was an error initializing an OpenFabrics device.
          Local host:   box7
          Local device: mlx5_0

  # Horovod.
  - name: openmpi-horovod-shut-down
    means: victim
    in: traceback
    match: '.Horovod has been shut down'
    advice: >-
      Another rank failed or finished early. Look for the first exception of any rank; mpirun --tag-output
      tells them apart.
    source: https://github.com/horovod/horovod/issues/2975
    examples:
      - 'UnknownError: Horovod has been shut down. This was caused by an exception on one of the ranks'

  # TensorFlow puts the message on a line of its own, far from the start of its traceback.
  - name: openmpi-horovod-shut-down-alone
    means: victim
    match: '^Horovod has been shut down\. This was caused by'
    advice: >-
      Look for the first exception of any rank; mpirun --tag-output tells them apart.
    source: https://github.com/horovod/horovod/issues/2975
    examples:
      - '[1,1]<stderr>:Horovod has been shut down. This was caused by an exception on one of the ranks'
