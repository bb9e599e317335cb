# What kubectl describe says of a pod or a job.
rules:
  # A container that has been started again since.
  - name: kubernetes-earlier-container
    means: warning
    match: '^Last State: +Terminated$'
    continues: '^(?:Reason|Message|Exit Code|Signal|Started|Finished):  '
    at-most: 6
    examples:
      - |
        Last State:     Terminated
          Reason:       OOMKilled
          Exit Code:    137

  # Here the last state is the one that counts, so the rule above must not have it.
  - name: kubernetes-crash-loop
    means: wrapper
    fallback: true
    match: '^Reason: +CrashLoopBackOff$'
    continues: '^Last State: +Terminated$'
    examples:
      - |
        Reason:       CrashLoopBackOff
        Last State:     Terminated

  - name: kubernetes-out-of-memory
    means: error
    match: '^Reason: +OOMKilled$'
    headline: The container was killed for lack of memory (OOMKilled)
    explains: '\bKilled\b|SIGKILL|exitcode: -9|DataLoader worker'
    advice: >-
      The container used more host RAM (not GPU memory) than it may. Raise resources.limits.memory, or load
      less at once; files in a memory-backed volume such as /dev/shm count too.
    source: https://docs.aws.amazon.com/batch/latest/APIReference/API_EksEmptyDir.html
    examples:
      - 'Reason:       OOMKilled'

  - name: kubernetes-stopped
    means: stop
    match:
      - '^Message: +(?:The node was low on resource: |Pod ephemeral local storage usage exceeds|Pod was active on the node longer than|Pod was terminated in response to imminent node shutdown)'
      - 'DeadlineExceeded .* Job was active longer than specified deadline'
    examples:
      - 'Message:      The node was low on resource: memory.'

  - name: kubernetes-not-started
    means: error
    match: '^Reason: +(?:ImagePullBackOff|ErrImagePull|CreateContainerConfigError|ContainerCannotRun|StartError)$'
    examples:
      - 'Reason:       ImagePullBackOff'

  - name: kubernetes-failed
    means: wrapper
    match:
      - '^Exit Code:  +(?<status>[1-9]\d*)$'
      - 'BackoffLimitExceeded .* Job has reached the specified backoff limit'
    headline: The container exited with status {status}
    examples:
      - 'Exit Code:    137'
    counterexamples:
      - 'Exit Code:    0'
