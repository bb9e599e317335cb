# Which causes are the machine's fault rather than the code's, and which lines name a host.
rules:
  - name: fault-of-gpu
    means: machine-fault
    match:
      - '(?i)uncorrectable (?:ECC|NVLink) error'
      - 'CUDA_ERROR_(?:ECC_UNCORRECTABLE|NVLINK_UNCORRECTABLE|HARDWARE_STACK_ERROR|SYSTEM_NOT_READY)'
      - 'CUDA(?:-capable device\(s\) is/are busy or unavailable| unknown error| driver initialization failed)'
      - 'CUDA error: (?:unknown error|system not yet initialized|unspecified launch failure)'
      - 'GPU (?:has fallen off the bus|is lost)'
      - 'Unable to determine the device handle for GPU'
      - 'Driver/library version mismatch'
      - 'NVRM: Xid '
    examples:
      - 'RuntimeError: CUDA error: uncorrectable ECC error encountered'
      - 'RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable'
      - 'NVRM: Xid (PCI:0000:3b:00): 79, pid=4100, GPU has fallen off the bus.'
    counterexamples:
      - 'RuntimeError: CUDA error: device-side assert triggered'
      - 'torch.OutOfMemoryError: CUDA out of memory.'

  # A collective's timeout is not here: more often, a rank never made the call.
  - name: fault-of-network
    means: machine-fault
    match:
      - 'nccl(?:System|Remote)Error'
      - 'NCCL error.*(?:unhandled system error|remote process exited or there was a network error)'
      - 'NET/IB ?: Got (?:completion|async (?:error )?event)'
      - 'No route to host'
      - 'Network is (?:unreachable|down)'
    examples:
      - 'ncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.'
      - 'NET/IB : Got completion from peer 192.0.2.8<4711> with error 12, opcode 0, len 0'
      - 'OSError: [Errno 113] No route to host'
    counterexamples: ['ncclInvalidUsage: This usually reflects invalid usage of NCCL library.']

  - name: fault-of-node
    means: machine-fault
    match:
      - 'DUE TO NODE FAILURE'
      - 'state (?:NODE|BOOT)_FAIL'
      - 'Node failure on '
      - 'Input/output error'
      - 'Stale file handle'
      - 'Transport endpoint is not connected'
    examples:
      - 'slurmstepd: error: *** JOB 1200 ON box7 CANCELLED AT 2025-03-01T10:20:30 DUE TO NODE FAILURE ***'
      - 'OSError: [Errno 5] Input/output error'
    counterexamples: ['OSError: [Errno 28] No space left on device']

  - name: host-of-failure
    means: host
    match:
      - 'error: (?<host>[\w.-]+): tasks? \d'
      - 'Node failure on (?<host>[\w.-]+)'
      - '(?<host>[\w.-]+):\d+:\d+ \[\d+\] (?:\S+ )?NCCL WARN'
      - ' (?<host>[\w.-]+) kernel: '
      - 'with PID \S+ on node (?<host>[\w.-]+) exited'
      - '(?:^|\s)host {2,}: (?<host>[\w.-]+)$'
    examples:
      - 'srun: error: box7: task 3: Exited with exit code 1'
      - 'box7:4101:4150 [0] transport/net_ib.cc:1698 NCCL WARN NET/IB : Got completion with error 12'
      - '  host      : box7.example.org'

  # Slurm's "JOB 1200 ON box7" is the batch script's host, which in a node failure is one that lived.
  - name: host-of-job
    means: host
    match:
      - '(?<host>[\w.-]+):\d+:\d+ \[\d+\] NCCL INFO'
      - '(?i)\b(?:hostname|slurmd_nodename|slurm_(?:job_)?nodelist) ?[:=] ?(?<host>[a-z][\w.-]*)(?:$|[\s),])'
      - '(?i)^(?:host|node|running on(?: host| node)?):? +(?<host>[a-z][\w.-]*\d[\w.-]*)(?:$|\s)'
      - 'Job was executed on host\(s\) <(?:\d+\*)?(?<host>[\w.-]+)>'
    examples:
      - 'box7:4101:4101 [0] NCCL INFO Bootstrap : Using eth0'
      - 'SLURM_JOB_NODELIST=box7'
      - 'Running on host box7'
    counterexamples: ['SLURM_JOB_NODELIST=box[7-9]', 'Running on cuda:0', 'Running on 4 GPUs']
