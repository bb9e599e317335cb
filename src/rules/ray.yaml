# Ray.
rules:
  - name: ray-initialised
    means: noise
    tag: Ray
    starts: process
    match: '(?:Started a local Ray instance|Connected to Ray cluster)\.'
    examples:
      - '2025-03-01 10:20:30,000 INFO worker.py:1841 -- Started a local Ray instance.'

  - name: ray-start-up
    means: noise
    tag: Ray
    match:
      - 'Connecting to existing Ray cluster at address'
      - 'set in the environment variable RAY_ADDRESS'
      - 'Calling ray\.init\(\) again after it has already been called'
      - '^Usage stats collection is (?:enabled|disabled)'
      - 'Tip: In future versions of Ray, '
      - '(?:Pushing|Successfully pushed) file package ''gcs://'
      - 'Failed to establish connection to the (?:event\+)?metrics exporter agent'
      - 'Initializing Ray automatically\. For cluster usage'
      - '^(?:Tailing logs until the job exits|Runtime env is setting up\.)'
    examples:
      - 'Usage stats collection is disabled.'

  # Ray reports SIGTERM as it does a crash, though that is how processes are told to end.
  - name: ray-shutdown
    means: noise
    tag: shutdown
    match:
      - '^\*\*\* SIGTERM received at time='
      - '^(?:Tearing down compiled DAG|Cancelling compiled worker on actor)'
    examples:
      - '[2025-03-01 10:20:30,000 E 4101 4101] logging.cc:90: *** SIGTERM received at time=1700000000 on cpu 3 ***'
      - '2025-03-01 10:20:30,000 INFO compiled_dag_node.py:90 -- Tearing down compiled DAG'

  # Ray restarts tasks and actors, so a dead worker fails the run only if an exception follows.
  - name: ray-worker-died
    means: clue
    match: 'A worker died or was killed while executing a task'
    explains: 'ActorUnavailableError|ActorDiedError|RayActorError|WorkerCrashedError'
    advice: >-
      A worker process ended without an exception: most often the kernel killed it for lack of host memory, or
      it crashed in native code. Check dmesg and that worker's log.
    source: https://docs.ray.io/en/master/core/scheduling/ray-oom-prevention.html
    examples:
      - '(raylet) A worker died or was killed while executing a task by an unexpected system error.'

  # A task's result that nobody fetched. If the driver dies of the error, it prints its own traceback.
  - name: ray-error-not-fetched
    means: handled
    match: '^(?:Unhandled error \(suppress with \S+\)|Possible unhandled error from worker): ray::'
    examples:
      - 'Unhandled error (suppress with ''RAY_IGNORE_UNHANDLED_ERRORS=1''): ray::fit() (pid=4101, ip=192.0.2.7)'
    counterexamples:
      - 'Unhandled error (suppress with ''RAY_IGNORE_UNHANDLED_ERRORS=1''): The worker died unexpectedly'

  # Ray starts without its dashboard, unless it was told to include one; then it raises again.
  - name: ray-dashboard-failed
    means: handled
    match:
      - '^Failed to start the dashboard\b'
      - '^The last \d+ lines of \S+dashboard\.(?:log|err) '
      - '^The dashboard on node \S+ failed with the following error:$'
    continues: '^Failed to read dashboard log: '
    examples:
      - |
        2025-03-01 10:20:30,000 ERROR services.py:90 -- Failed to start the dashboard
        Failed to read dashboard log: no such file
      - 'The last 20 lines of /tmp/ray/logs/dashboard.log (it contains the error message from the dashboard):'

  - name: ray-task-error
    means: error
    in: traceback
    vague: true
    match: 'RayTaskError(?:\(\w+\))?: +ray::'
    examples:
      - 'ray.exceptions.RayTaskError(ValueError): ray::Trainer.step() (pid=4101, ip=192.0.2.7)'

  - name: ray-actor-lost
    means: victim
    in: traceback
    match:
      - 'The actor \w+ is unavailable: '
      - 'The actor died unexpectedly before finishing this task'
      - 'The worker died unexpectedly while executing this task'
    continues: '^The actor is dead because '
    examples:
      - 'ray.exceptions.ActorDiedError: The actor died unexpectedly before finishing this task.'

  - name: ray-trials-failed
    means: wrapper
    in: traceback
    match: 'TuneError: \(.Trials did not complete'
    examples:
      - "ray.tune.error.TuneError: ('Trials did not complete', [train_0a1b2_00000])"

  - name: ray-low-memory
    means: error
    in: traceback
    match: 'killed due to the node running low on memory'
    advice: >-
      Ray killed a worker because the node's RAM (not the GPU's) was nearly full. Run fewer tasks at once, or
      use a node with more memory.
    source: https://docs.ray.io/en/master/core/scheduling/ray-oom-prevention.html
    examples:
      - 'ray.exceptions.OutOfMemoryError: Task was killed due to the node running low on memory.'

  # Only in the driver, whose lines have no prefix. Processes left over from another run may say so too.
  - name: ray-driver-gave-up
    means: error
    as: unsure
    fallback: true
    header: '(?:^|> |\dZ )\[\d{4}-\d\d-\d\d [\d:,]+ [EC] \d+ \d+\] '
    match: '^Failed to connect to GCS within \d+ seconds\. .*The program will terminate'
    examples:
      - '[2025-03-01 10:20:30,000 E 4101 4102] rpc_client.h:90: Failed to connect to GCS within 60 seconds. GCS may have been killed. The program will terminate.'
    counterexamples:
      - '[2025-03-01 10:20:30,000 E 4101 4102] rpc_client.h:90: Failed to connect to GCS at address 192.0.2.7:6379 within 5 seconds.'

  - name: ray-driver-check-failed
    means: error
    header: '(?:^|> |\dZ )\[\d{4}-\d\d-\d\d [\d:,]+ C \d+ \d+\] '
    match: 'Check failed: '
    examples:
      - '[2025-03-01 10:20:30,000 C 4101 4102] core_worker.cc:90:  Check failed: started_'
    counterexamples:
      - '(fit pid=4101) [2025-03-01 10:20:30,000 C 4101 4102] core_worker.cc:90:  Check failed: started_'

  - name: ray-tune-interrupted
    means: stop
    match: '^Stop signal received \(e\.g\. via SIGINT/Ctrl\+C\), ending Ray Tune run'
    examples:
      - '2025-03-01 10:20:30,000 WARNING tune.py:90 -- Stop signal received (e.g. via SIGINT/Ctrl+C), ending Ray Tune run.'

  # ray job submit.
  - name: ray-job-not-started
    means: error
    match: '^Status message: (?:Job supervisor actor (?:failed to start|could not be scheduled|died)|runtime_env setup failed|Failed to start supervisor actor)'
    examples:
      - 'Status message: Job supervisor actor could not be scheduled: no node has the resources'

  - name: ray-job-failed
    means: wrapper
    match: '^(?:Status message: )?Job entrypoint command failed with exit code '
    examples:
      - 'Status message: Job entrypoint command failed with exit code 2, last available logs (truncated to 20,000 chars):'

  # The status message after it says more.
  - name: ray-job-failed-banner
    means: wrapper
    fallback: true
    match: '^Job ''[\w.-]+'' failed$'
    examples:
      - 'Job ''raysubmit_a1b2'' failed'

  - name: ray-job-stopped
    means: stop
    match: '^Job ''[\w.-]+'' was stopped$'
    examples:
      - 'Job ''raysubmit_a1b2'' was stopped'

  - name: ray-job-succeeded
    means: success
    as: exit
    match: '^Job ''[\w.-]+'' succeeded$'
    examples:
      - 'Job ''raysubmit_a1b2'' succeeded'
    counterexamples:
      - 'Job ''raysubmit_a1b2'' submitted successfully'
