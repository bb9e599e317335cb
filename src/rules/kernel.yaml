# The Linux kernel's log: what NVIDIA's driver reports (an Xid), and what the kernel killed.
rules:
  - name: kernel-gpu-lost
    means: error
    match: 'NVRM: (?:Xid \([^)]+\): \d+, .*|GPU (?:at )?\S+ )(?:GPU )?has fallen off the bus'
    explains: 'CUDA error|CUDA_ERROR_|NCCL|GPU is lost'
    advice: >-
      The driver can no longer reach this GPU, and the node must be restarted. If it happens again, suspect
      power, cooling or the PCIe link rather than the program.
    source: https://docs.nvidia.com/deploy/xid-errors/analyzing-xid-catalog.html
    examples:
      - '[100.000200] NVRM: Xid (PCI:0000:3b:00): 79, pid=4101, name=python, GPU has fallen off the bus.'
      - '[100.000300] NVRM: GPU 0000:3b:00.0: GPU has fallen off the bus.'

  # Uncorrectable memory errors, NVLink errors, and firmware that has stopped.
  - name: kernel-gpu-failed
    means: error
    match: 'NVRM: Xid \([^)]+\): (?<code>48|74|94|95|119|120|140),'
    explains: 'CUDA error|CUDA_ERROR_|NCCL'
    advice: >-
      Xid {code} is a fault of the GPU, its links or its firmware, not of the program. Run elsewhere, and
      report the node.
    source: https://docs.nvidia.com/deploy/xid-errors/analyzing-xid-catalog.html
    examples:
      - '[100.000200] NVRM: Xid (PCI:0000:3b:00): 95, pid=4101, Uncontained: LTC TAG (0x2, 0x1). RST: Yes, D-RST: No'

  # The others are a program's own fault, which it reports itself, or only informative.
  - name: kernel-gpu-event
    means: warning
    match: 'NVRM: Xid \([^)]+\): \d+,'
    examples:
      - '[100.000200] NVRM: Xid (PCI:0000:3b:00): 45, pid=4101, name=python, Ch 00000010'

  - name: kernel-out-of-memory
    means: error
    match: '[Oo]ut of memory: Kill(?:ed)? process \d+ \((?:python|pt_|ray::|VLLM|sglang|torchrun|llama|ollama)'
    explains: '\bKilled\b|SIGKILL|exitcode: -9|DataLoader worker'
    examples:
      - '[100.000200] Memory cgroup out of memory: Killed process 4101 (python3) total-vm:9000000kB'
    counterexamples:
      - '[100.000200] Out of memory: Killed process 900 (firefox) total-vm:9000000kB'
