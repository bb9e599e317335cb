# NCCL, and PyTorch's watchdog around it.
rules:
  # Chatter. INFO lines never fail a run, even those that report a missing plugin.
  - name: nccl-version
    means: noise
    tag: NCCL
    match: '^[NR]CCL version (?<version_of_NCCL>\d[\d.]+)'
    sets: gpu-used
    examples:
      - 'NCCL version 2.21.5+cuda12.4'

  - name: nccl-optional-missing
    means: noise
    tag: NCCL
    match: 'NCCL WARN (?:Failed to open libibverbs|NET/IB : No device found|NET/Plugin)'
    examples:
      - 'box7:4101:4101 [0] misc/ibvwrap.cc:63 NCCL WARN Failed to open libibverbs.so[.1]'

  - name: nccl-group-not-destroyed
    means: noise
    tag: shutdown
    match:
      - 'destroy_process_group\(\) was not called before program exit'
      - 'process group has NOT been destroyed before we destruct'
    examples:
      - '[rank0]:[W301 10:20:30.000000000 ProcessGroupNCCL.cpp:1496] Warning: WARNING: destroy_process_group() was not called before program exit, which can leak resources.'

  # A WARN line holds the reason that the exception leaves out.
  - name: nccl-shared-memory
    means: clue
    match: 'NCCL WARN (?:Error while creating shared memory segment|Error: failed to create shared memory file|Error: failed to extend /dev/shm|Call to (?:shm_open|posix_fallocate) failed)'
    explains: 'NCCL error|ncclSystemError|unhandled system error'
    advice: >-
      NCCL could not get shared memory. Check the size and permissions of /dev/shm (in Docker, --shm-size or
      --ipc=host).
    source: https://github.com/NVIDIA/nccl/issues/328
    examples:
      - 'box7:4101:4150 [0] misc/shmutils.cc:72 NCCL WARN Error while creating shared memory segment /dev/shm/nccl-a1B2c3 (size 9637888)'

  - name: nccl-no-interface
    means: clue
    match:
      - 'NCCL WARN (?:Bootstrap : no socket interface found|NET/Socket : no interface found)'
      - 'NCCL WARN \w+ ?: [Cc]onnect to \S+ (?:failed :|returned) (?:No route to host|Network is unreachable|Connection timed out|Software caused)'
    explains: 'NCCL error|ncclSystemError|ncclInternalError|unhandled system error'
    advice: >-
      NCCL found no route between the ranks. Set NCCL_SOCKET_IFNAME to an interface that every node can reach.
    source: https://github.com/vllm-project/vllm/blob/main/docs/usage/troubleshooting.md
    examples:
      - 'box7:4101:4101 [0] bootstrap.cc:45 NCCL WARN Bootstrap : no socket interface found'
      - 'box7:4101:4150 [0] os/linux.cc:90 NCCL WARN socketPollConnect: connect to 192.0.2.8<4711> returned No route to host, exceeded error retry count after 35 attempts'
    counterexamples:
      - 'box7:4101:4150 [0] os/linux.cc:90 NCCL WARN socketPollConnect: connect to 192.0.2.8<4711> returned Connection refused, exceeded error retry count after 35 attempts'

  - name: nccl-duplicate-gpu
    means: clue
    match:
      - 'NCCL WARN Duplicate GPU detected : rank (?<first>\d+) and rank (?<second>\d+) both on'
      - 'NCCL WARN Multiple Ranks are using the same GPU/Partition'
    explains: 'NCCL error|invalid usage'
    advice:
      - >-
        Ranks {first} and {second} share one GPU. Start one process for each GPU, and have each select its own
        by local rank.
      - >-
        Start one process for each GPU, and have each select its own by local rank before its first
        collective.
    source: https://github.com/NVIDIA/Megatron-LM/issues/661
    examples:
      - 'box7:4101:4150 [0] init.cc:720 NCCL WARN Duplicate GPU detected : rank 0 and rank 1 both on CUDA device 3b000'
      - 'box7:4101:4150 [0] init.cc:990 NCCL WARN Multiple Ranks are using the same GPU/Partition. Set NCCL_MULTI_RANK_GPU_ENABLE=1 to enable this configuration.'

  - name: nccl-cuda-failure
    means: clue
    match: 'NCCL WARN Cuda failure'
    explains: 'unhandled cuda error'
    examples:
      - 'box7:4101:4150 [0] include/alloc.h:102 NCCL WARN Cuda failure ''out of memory'''

  - name: nccl-no-registration
    means: clue
    match: 'NCCL WARN (?:NET/OFI Unable to register memory|Call to ibv_(?:reg_mr\w*|create_qp) failed)'
    explains: 'NCCL error|ncclSystemError|unhandled system error|[Ee]xited with exit code|exitcode: [1-9]'
    examples:
      - 'box7:4101:4150 [0] misc/ibvwrap.cc:290 NCCL WARN Call to ibv_reg_mr failed with error Cannot allocate memory'

  - name: nccl-warn
    means: warning
    match: ' NCCL WARN '
    examples:
      - 'box7:4101:4150 [0] transport/net_ib.cc:1192 NCCL WARN NET/IB : Got completion with error 12'

  - name: nccl-info
    means: noise
    tag: NCCL
    match: 'NCCL INFO\b'
    sets: gpu-used
    examples:
      - 'box7:4101:4150 [0] NCCL INFO Connected all rings'
      - 'box7:4101:4101 [0] NCCL INFO NET/Plugin : dlerror=libnccl-net.so: cannot open shared object file: No such file or directory'

  # The watchdog fires on the ranks that waited, so they are the cause only if no other rank reported anything.
  - name: nccl-watchdog-timeout
    means: victim
    match: 'Watchdog caught collective operation timeout(?:: WorkNCCL\(SeqNum=(?<sequence>\d+), OpType=(?<operation>\w+))?'
    advice:
      - >-
        This rank waited in collective {sequence} ({operation}) for one that never made the same call; a
        broken network is less likely. Find the rank that is silent, busy or at another SeqNum.
      - >-
        This rank waited in a collective for one that never made the same call; a broken network is less
        likely. Find the rank that is silent or busy.
    source: https://github.com/pytorch/pytorch/issues/118369
    examples:
      - '[rank2]:[E301 10:20:30.000000000 ProcessGroupNCCL.cpp:616] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=77, OpType=BROADCAST, NumelIn=8, NumelOut=8, Timeout(ms)=600000) ran for 600012 milliseconds before timing out.'

  # The rank that the others wait for hears this too, so it marks no victim.
  - name: nccl-timeout-elsewhere
    means: wrapper
    match: 'Received a dump signal due to a collective timeout from +rank (?<other>\d+)'
    headline: Rank {other} reported a collective timeout
    advice: >-
      The log of rank {other} says which collective it waited in. The rank that held it up is usually the one
      whose last enqueued work is behind the others'.
    source: torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp in pytorch/pytorch
    examples:
      - '[rank9]:[E301 10:20:30.000000000 ProcessGroupNCCL.cpp:1746] [PG ID 0 PG GUID 0(default_pg) Rank 9] Received a dump signal due to a collective timeout from  rank 2 and we will try our best to dump the debug info.'

  - name: nccl-watchdog-teardown
    means: noise
    tag: NCCL teardown
    match:
      - 'Some NCCL operations have failed or timed out\. Due to'
      - 'To avoid data inconsistency, we are taking the entire'
      - 'Exception \(either an error or timeout\) detected by watchdog'
      - 'Timeout at NCCL work: \d+'
      - 'failure detected by watchdog at work sequence id'
      - 'Stack trace of the failed collective not found'
      - 'First PG on this rank (?:to signal dumping|that detected no heartbeat)'
      - '(?:Received|Observed flight recorder) (?:a )?dump signal '
      - 'ProcessGroupNCCL preparing to dump debug info'
    examples:
      - '[rank2]:[E301 10:20:31.000000000 ProcessGroupNCCL.cpp:636] [Rank 2] To avoid data inconsistency, we are taking the entire process down.'

  - name: nccl-watchdog-stuck
    means: victim
    match: 'ProcessGroupNCCL''s watchdog got stuck for \d+ seconds'
    examples:
      - '[rank1]:[F301 10:20:30.000000000 ProcessGroupNCCL.cpp:1224] [PG 0 Rank 1] ProcessGroupNCCL''s watchdog got stuck for 480 seconds without making progress'

  - name: nccl-watchdog-exception
    means: victim
    match: 'watchdog thread terminated with exception: '
    examples:
      - '[rank1]:[E301 10:20:30.000000000 ProcessGroupNCCL.cpp:1595] [PG 0 Rank 1] Process group watchdog thread terminated with exception: CUDA error: unspecified launch failure'

  # Exceptions. The first two are fallbacks, so that a known reason after "Last error:" gives the advice.
  - name: nccl-peer-lost
    means: victim
    in: traceback
    fallback: true
    match:
      - 'NCCL communicator was aborted'
      - 'NCCL error.*remote process exited or there was a network error'
    advice: >-
      This rank lost contact with another, which failed or stopped first. Look at the other ranks' output.
    source: https://github.com/pytorch/pytorch/issues/118369
    examples:
      - 'RuntimeError: NCCL communicator was aborted on rank 1.'

  - name: nccl-unhandled
    means: error
    in: traceback
    fallback: true
    match: 'NCCL error.*(?:unhandled (?:system|cuda)|internal) error'
    advice: >-
      The reason is the line after "Last error:". If there is none, rerun with NCCL_DEBUG=WARN and read the
      first NCCL WARN line.
    source: https://github.com/NVIDIA/nccl/issues/328
    examples:
      - 'RuntimeError: NCCL error: unhandled system error (run with NCCL_DEBUG=INFO for details)'

  - name: nccl-last-error-shared-memory
    means: error
    in: traceback
    match: '^(?:Error while creating shared memory segment|Error: failed to create shared memory file|Error: failed to extend /dev/shm)'
    advice: >-
      NCCL could not get shared memory. Check the size and permissions of /dev/shm (in Docker, --shm-size or
      --ipc=host).
    source: https://github.com/NVIDIA/nccl/issues/328
    examples:
      - 'Error while creating shared memory segment /dev/shm/nccl-a1B2c3 (size 9637888)'

  - name: nccl-last-error-no-route
    means: error
    in: traceback
    match:
      - '^(?:Bootstrap : no socket interface found|NET/Socket : no interface found)'
      - '^\w+ ?: [Cc]onnect to \S+ (?:failed :|returned) (?:No route to host|Network is unreachable|Connection timed out|Software caused)'
    advice: >-
      NCCL found no route between the ranks. Set NCCL_SOCKET_IFNAME to an interface that every node can reach.
    source: https://github.com/vllm-project/vllm/blob/main/docs/usage/troubleshooting.md
    examples:
      - 'socketPollConnect: connect to 192.0.2.8<4711> returned No route to host, exceeded error retry count after 35 attempts'

  - name: nccl-last-error-duplicate-gpu
    means: error
    in: traceback
    match:
      - '^Duplicate GPU detected : rank (?<first>\d+) and rank (?<second>\d+) both on'
      - '^Multiple Ranks are using the same GPU/Partition'
    advice:
      - >-
        Ranks {first} and {second} share one GPU. Start one process for each GPU, and have each select its own
        by local rank.
      - >-
        Start one process for each GPU, and have each select its own by local rank before its first
        collective.
    source: https://github.com/NVIDIA/Megatron-LM/issues/661
    examples:
      - 'Duplicate GPU detected : rank 2 and rank 0 both on CUDA device 3b000'
      - 'Multiple Ranks are using the same GPU/Partition. Set NCCL_MULTI_RANK_GPU_ENABLE=1 to enable this configuration.'

  - name: nccl-last-error-out-of-memory
    means: error
    in: traceback
    match: '^(?:Cuda failure (?:\d+ )?''out of memory''|Failed to CUDA (?:calloc|malloc) )'
    advice: >-
      The GPU had no room for NCCL's buffers, which lie outside PyTorch's cache. Use a smaller batch, and check
      that every rank selects its own GPU.
    source: src/include/alloc.h in NVIDIA/nccl
    examples:
      - "Cuda failure 2 'out of memory'"

  - name: nccl-last-error
    means: message
    in: traceback
    match:
      - '^nccl[A-Z]\w+: '
      - '^Last error:$'
    examples:
      - 'ncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.'
