# Managed training jobs.
rules:
  # SageMaker.
  - name: cloud-sagemaker-started
    means: text
    starts: launcher
    match: '^Invoking script with the following command:$'
    examples:
      - 'Invoking script with the following command:'

  - name: cloud-sagemaker-failed
    means: wrapper
    match:
      - '^(?:ExecuteUserScript|ImportModule|InstallModule|InstallRequirements)Error:$'
      - '^Reporting training FAILURE$'
      - '^Failed - Training job failed$'
    continues: '^(?:ExitCode \d|ErrorMessage "|Command ")'
    examples:
      - |
        2025-03-01 10:20:30,000 sagemaker-training-toolkit ERROR    ExecuteUserScriptError:
        ExitCode 1
        Command "/opt/env/bin/python train.py"
      - '2025-03-01 10:20:30 Failed - Training job failed'

  # The toolkit says this of any status 137.
  - name: cloud-sagemaker-killed
    means: error
    match: '^ExtraInfo "OutOfMemory: Process killed by SIGKILL'
    headline: 'OutOfMemory: Process killed by SIGKILL (signal 9)'
    continues: '^Command "'
    advice: >-
      The script was killed, most likely because the instance's RAM (not the GPU's) ran out. Load less at
      once, or choose an instance with more.
    source: src/sagemaker_training/process.py in aws/sagemaker-training-toolkit
    examples:
      - 'ExtraInfo "OutOfMemory: Process killed by SIGKILL (signal 9)"'

  - name: cloud-sagemaker-raised
    means: wrapper
    in: traceback
    match: 'UnexpectedStatusException: .*(?:ExecuteUserScriptError|AlgorithmError: (?:[Ff]ramework [Ee]rror|Exit Code))'
    examples:
      - 'UnexpectedStatusException: Error for Training job tiny-1: Failed. Reason: AlgorithmError: ExecuteUserScriptError:'
    counterexamples:
      - 'UnexpectedStatusException: Error for Training job tiny-1: Failed. Reason: ClientError: no such bucket'

  - name: cloud-sagemaker-completed
    means: success
    as: exit
    match: '^Reporting training SUCCESS$'
    examples:
      - '2025-03-01 10:20:30,000 sagemaker-training-toolkit INFO     Reporting training SUCCESS'

  # Vertex AI.
  - name: cloud-vertex-prefix
    means: prefix
    match: '^(?:DEFAULT|DEBUG|INFO|WARNING|ERROR)\s+(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d) [+-]\d{4}\s+(?<stream>service|workerpool\d+-\d+|[a-z]+-replica-\d+)(?:\t+| |$)'
    examples:
      - "ERROR\t2025-03-01 10:20:30 +0000\tworkerpool0-1\tloading"
      - 'INFO    2025-03-01 10:20:30 +0000       service loading'

  - name: cloud-vertex-exhausted
    means: error
    match:
      - '^The replica \S+(?: \d+)? ran out-of-memory and exited'
      - '^Replicas low on (?:memory|disk): '
    explains: '\bKilled\b|SIGKILL|exitcode: -9|DataLoader worker'
    examples:
      - 'The replica workerpool0-0 ran out-of-memory and exited with a non-zero status of 137(SIGKILL).'
      - 'Replicas low on disk: workerpool0. Specify a larger bootDiskSizeGb'

  - name: cloud-vertex-failed
    means: wrapper
    match: '^The replica \S+(?: \d+)? exited with a non-zero status of \d'
    examples:
      - 'The replica worker 3 exited with a non-zero status of 2.'

  - name: cloud-vertex-job-failed
    means: wrapper
    fallback: true
    header: '\sservice\s+$'
    match: '^Job failed\.$'
    examples:
      - 'INFO    2025-03-01 10:20:30 +0000       service Job failed.'
    counterexamples:
      - 'Job failed.'

  - name: cloud-vertex-completed
    means: success
    as: exit
    header: '\sservice\s+$'
    match: '^Job completed successfully\.$'
    examples:
      - 'INFO    2025-03-01 10:20:30 +0000       service Job completed successfully.'
