# What the signal or the scheduler's state that ended a job means. An ending with no rule here is the
# cause only if the log gives none.
rules:
  - name: ending-killed
    means: error
    in: ending
    match: '^SIGKILL$'
    advice: >-
      Nothing can catch SIGKILL, so there is no traceback. Unless someone sent it, the usual sender
      is the kernel when host memory runs out: look in dmesg, and load less at a time.
    source: https://www.kernel.org/doc/gorman/html/understand/understand016.html
    examples: [SIGKILL]

  - name: ending-crashed
    means: error
    in: ending
    match: '^SIG(?:SEGV|BUS|FPE)$'
    advice: Native code crashed. Run python with -X faulthandler to see which of your lines called it.
    source: https://docs.python.org/3/library/faulthandler.html
    examples: [SIGSEGV]

  - name: ending-illegal-instruction
    means: error
    in: ending
    match: '^SIGILL$'
    advice: >-
      A library was probably built for instructions, such as AVX, that this processor lacks. Use a newer
      node, or a build made for this one.
    source: https://github.com/tensorflow/tensorflow/issues/19584
    examples: [SIGILL]

  - name: ending-stopped
    means: stop
    in: ending
    match: '^(?:SIG(?:TERM|INT|HUP)|TIMEOUT|CANCELLED.*|DEADLINE|PREEMPTED|NODE_FAIL)$'
    examples: [SIGTERM, TIMEOUT]

  # What this explains is also what tftail's own readings of memory do.
  - name: ending-out-of-memory
    means: error
    in: ending
    match: '^OUT_OF_MEMORY$'
    explains: 'Killed|SIGKILL|exitcode: -9|killed by signal|abruptly|(?:status|code) 137\b'
    advice: The job used more host memory than it asked Slurm for. Raise --mem, or load less at a time.
    source: https://slurm.schedmd.com/job_state_codes.html
    examples: [OUT_OF_MEMORY]
