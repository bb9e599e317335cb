# torchrun, torch.distributed.launch, torch.multiprocessing, and the process groups that they set up.
rules:
  # Chatter.
  - name: torchrun-omp-threads
    means: noise
    tag: launcher
    starts: launcher
    match: '^Setting (?:OMP|MKL)_NUM_THREADS environment variable for each process'
    examples:
      - 'Setting OMP_NUM_THREADS environment variable for each process to be 1 in default, to avoid your system being overloaded'

  - name: torchrun-banner
    means: noise
    tag: launcher
    match: '^\**$'
    header: 'torch[./]distributed[./](?:run|launch)\b'
    examples:
      - 'W0301 10:20:30.000000 4100 torch/distributed/run.py:793] *****************************************'

  - name: torchrun-banner-border
    means: noise
    tag: launcher
    match: '^\*{41}$'
    examples:
      - '*****************************************'

  - name: torchrun-banner-start
    means: noise
    tag: launcher
    match: '^$'
    header: '(?:^| )WARNING:__main__:'
    examples:
      - 'WARNING:__main__:'

  - name: torchrun-launch-deprecated
    means: noise
    tag: deprecation
    starts: launcher
    match: '^The module torch\.distributed\.launch is deprecated'
    continues: '^(?:and will be removed in future\.|Note that --use[_-]env is set|If your script expects `--local|change it to read from `os\.environ|https://pytorch\.org/docs/stable/distributed\.html#launch|further instructions$|warnings\.warn\(|main\(\)$)'
    examples:
      - |
        /opt/env/lib/python3.9/site-packages/torch/distributed/launch.py:180: FutureWarning: The module torch.distributed.launch is deprecated
        and will be removed in future. Use torchrun.
        further instructions

  - name: torchrun-restart
    means: text
    starts: launcher
    match: '^\[\w+\] Worker group \w+\. \d+/\d+ attempts left; will restart worker group'
    examples:
      - '[default] Worker group FAILED. 2/3 attempts left; will restart worker group'

  - name: torchrun-agent
    means: noise
    tag: launcher
    match:
      - '^Starting elastic_operator with launch configs'
      - '^\[\w+\] (?:starting workers for entrypoint|Rendezvous''ing worker group|Rendezvous complete for workers|Starting worker group)'
      - '^(?:log directory set to: |Setting worker\d+ reply file to|Using nproc_per_node=|Environment variable ''TORCHELASTIC_|master_addr is only used for static rdzv_backend)'
      - '^(?:Local worker group finished|Done waiting for other agents)'
    continues:
      - '^(?:entrypoint|m(?:in|ax)_nodes|nproc_per_node|run_id|rdzv_\w+|max_restarts|monitor_interval|log_dir|metrics_cfg|event_log_handler|numa_options) +: '
      - '^(?:restart_count|master_(?:addr|port)|group_(?:rank|world_size)|(?:local|role|global)_(?:ranks|world_sizes))='
    examples:
      - |
        Starting elastic_operator with launch configs:
          entrypoint       : train.py
          min_nodes        : 1

  - name: torchrun-agent-settings
    means: noise
    tag: launcher
    match: '^(?:\w+ +: |[a-z_]+=|$)'
    header: 'torch/distributed/(?:launcher|elastic/agent/server)/api\.py'
    level: [info]
    examples:
      - 'I0301 10:20:30.000000 4100 torch/distributed/launcher/api.py:188]   min_nodes        : 2'

  - name: torchrun-process-group
    means: noise
    tag: process group
    match:
      - '^Added key: store_based_barrier_key:\d+ to store'
      - '^Rank \d+: Completed store-based barrier for '
      - '^\[Gloo\] Rank \d+ is connected to \d+ peer ranks'
      - '^\[c10d\] The (?:client|server) socket (?:cannot be initialized|has failed to connect to .*errno: (?:97|99|10049) )'
      - '^\[c10d\] The hostname of the client socket cannot be retrieved'
      - '^Reducer buckets have been rebuilt in this iteration'
      - '^(?:Warning: )?find_unused_parameters=True was specified in DDP constructor'
      - '^Grad strides do not match bucket view strides'
      - '^(?:No device id is provided via `init_process_group`|barrier\(\): using the device under current context|Guessing device ID based on global rank)'
      - 'using (?:best-guess )?GPU \d+ (?:to perform barrier )?as devices? used by this process (?:is|are) currently unknown'
      - 'NCCL watchdog thread (?:started|terminated normally)'
    continues: '^(?:grad|bucket_view)\.sizes\(\) = '
    examples:
      - '[Gloo] Rank 1 is connected to 3 peer ranks. Expected number of connected peer ranks is : 3'
      - 'INFO:torch.distributed.distributed_c10d:Added key: store_based_barrier_key:1 to store for rank: 0'

  - name: torchrun-agent-report
    means: noise
    tag: launcher
    match:
      - '^\{"name": "torchelastic\.worker\.status\.'
      - '^CHILD PROCESS FAILED WITH NO ERROR_FILE$'
    continues:
      - '^(?:\*{20,}$|CHILD PROCESS FAILED|Child process \d+ \(local_rank|Error msg: |Without writing an error file|While this DOES NOT affect|no trace information about|Consider decorating your top level)'
      - '^(?:(?:from )?torch\.distributed\.elastic\.multiprocessing\.errors|@record$|def trainer_main\(|# do train$|warnings\.warn\(_no_error_file)'
    examples:
      - |
        CHILD PROCESS FAILED WITH NO ERROR_FILE
        Child process 4101 (local_rank 0) FAILED (exitcode 1)
        Error msg: Process failed with exitcode 1

  - name: torchrun-store-closed
    means: noise
    tag: shutdown
    match:
      - '^\[c10d\] (?:recvValue|sendBytes|recvVector) failed on SocketImpl'
      - 'Failed to check the "should dump" flag on TCPStore'
    continues: '^(?:Exception raised from (?:recv|send)Bytes at |frame #\d+: )'
    examples:
      - |
        [rank1]:[W301 10:20:30.000000000 TCPStore.cpp:125] [c10d] recvValue failed on SocketImpl(fd=9, addr=[localhost]:40000, remote=[localhost]:29500): failed to recv, got 0 bytes
        Exception raised from recvBytes at Utils.hpp:678 (most recent call first):
        frame #0: c10::Error::Error() + 0x98 (0x7f00aa in libc10.so)

  - name: torchrun-closing-workers
    means: noise
    tag: shutdown
    match:
      - '^Sending process \d+ closing signal SIG'
      - '^(?:Unable to shutdown process \d+ via |Terminating process \d+ via signal SIG|Killing subprocess \d+$)'
    examples:
      - 'W0301 10:20:31.000000 4100 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 4102 closing signal SIGTERM'

  # How a worker ended. A killed or crashed worker prints nothing, so there the launcher's line is the cause.
  - name: torchrun-worker-killed
    means: error
    match: 'failed \(exitcode: -9\) local_rank: (?<local_rank>\d+)'
    advice: >-
      Local rank {local_rank} was killed and printed nothing, which usually means that the host (not the GPU)
      ran out of memory. Ask for more RAM or load less; the kernel's or scheduler's log confirms it.
    source: https://github.com/deepspeedai/DeepSpeed/issues/4239
    examples:
      - 'E0301 10:20:32.000000 4100 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: -9) local_rank: 3 (pid: 4104) of binary: /opt/env/bin/python'

  - name: torchrun-worker-crashed
    means: error
    match: 'failed \(exitcode: -(?:4|7|8|11)\) local_rank: (?<local_rank>\d+)'
    advice: >-
      Local rank {local_rank} crashed in native code. Rerun with PYTHONFAULTHANDLER=1 to see the Python line
      that it was on.
    source: https://docs.python.org/3/library/faulthandler.html
    examples:
      - 'failed (exitcode: -11) local_rank: 0 (pid: 4101) of binary: /opt/env/bin/python'

  - name: torchrun-worker-failed
    means: wrapper
    match: 'failed \(exitcode: -?\d+\) local_rank: (?<local_rank>\d+)'
    advice: >-
      The launcher only reports that local rank {local_rank} failed; the reason is in that worker's own
      output. Decorate its main function with @record to get the traceback here.
    source: torch/distributed/elastic/multiprocessing/errors/__init__.py in PyTorch 2.13
    examples:
      - 'failed (exitcode: 1) local_rank: 0 (pid: 4101) of binary: /opt/env/bin/python'

  - name: torchrun-child-failed
    means: wrapper
    in: traceback
    match: 'ChildFailedError:'
    continues:
      - '^(?:[=*-]{20,}$|\S+ FAILED$|(?:Other )?Failures:$|Root Cause(?: \(first observed failure\))?:$|\[\d+\]:$|<NO_OTHER_FAILURES>$)'
      - '^(?:time|host|rank|exitcode|error_file|traceback|msg) *: '
    at-most: 2000
    examples:
      - |
        torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
        ============================================================
        train.py FAILED
        Root Cause (first observed failure):
        [0]:
          exitcode  : 1 (pid: 4101)

  - name: torchrun-spawn-raised
    means: error
    in: traceback
    vague: true
    match:
      - 'ProcessRaisedException:$'
      - '^-- Process (?<local_rank>\d+) terminated with the following error:'
    examples:
      - 'torch.multiprocessing.spawn.ProcessRaisedException:'

  - name: torchrun-spawn-killed
    means: error
    in: traceback
    match: 'process (?<local_rank>\d+) terminated with signal SIGKILL'
    advice: >-
      Process {local_rank} was killed and printed nothing, which usually means that the host (not the GPU) ran
      out of memory. Ask for more RAM or load less.
    source: https://github.com/deepspeedai/DeepSpeed/issues/4239
    examples:
      - 'torch.multiprocessing.spawn.ProcessExitedException: process 1 terminated with signal SIGKILL'

  - name: torchrun-spawn-exited
    means: wrapper
    in: traceback
    match: 'process (?<local_rank>\d+) terminated with (?:exit code|signal SIG(?:ABRT|TERM))'
    examples:
      - 'torch.multiprocessing.spawn.ProcessExitedException: process 0 terminated with exit code 1'

  - name: torchrun-hangup
    means: stop
    match: '^Received (?:1|Signals\.SIGHUP) death signal'
    headline: 'Hung up: the launcher received SIGHUP'
    advice: >-
      The launcher got SIGHUP, as when its terminal closes; nohup does not shield torchrun from that. Start it
      inside tmux or screen.
    source: https://github.com/open-mmlab/mmrotate/issues/210
    examples:
      - 'Received 1 death signal, shutting down workers'

  - name: torchrun-interrupted
    means: stop
    match: '^Received (?:2|Signals\.SIGINT) death signal'
    headline: 'Interrupted: the launcher received SIGINT (Ctrl-C)'
    examples:
      - 'Received 2 death signal, shutting down workers'

  - name: torchrun-terminated
    means: stop
    match: '^Received 15 death signal'
    headline: 'Received SIGTERM death signal, shutting down workers'
    examples:
      - 'Received 15 death signal, shutting down workers'

  - name: torchrun-signalled
    means: stop
    match: '^Received \S+ death signal, shutting down workers'
    examples:
      - 'Received Signals.SIGTERM death signal, shutting down workers'

  - name: torchrun-signal-exception
    means: stop
    in: traceback
    match: 'SignalException: Process \d+ got signal'
    examples:
      - 'torch.distributed.elastic.multiprocessing.api.SignalException: Process 4100 got signal: 15'

  - name: torchrun-finished
    means: success
    as: exit
    match: '^\[\w+\] worker group successfully finished'
    examples:
      - '[default] worker group successfully finished. Waiting 300 seconds for other agents to finish.'

  # The workers have all succeeded by then.
  - name: torchrun-exit-barrier
    means: handled
    match: '^Error waiting on exit barrier\. Elapsed: '
    examples:
      - 'Error waiting on exit barrier. Elapsed: 300.1 seconds'

  # Ranks that lost a peer.
  - name: torchrun-peer-lost
    means: victim
    in: traceback
    match:
      - 'gloo/transport/\S+\] (?:Connection closed by peer|Read error|Timed out waiting|Connection reset|writev? )'
      - 'Connection closed by peer \['
      - 'DistNetworkError: (?:Connection reset by peer|Broken pipe|[Ff]ailed to recv)'
      - 'RuntimeError: (?:Connection reset by peer|Broken pipe|Socket Timeout)$'
      - 'RendezvousConnectionError'
      - 'RendezvousClosedError'
      - 'retr(?:ie|ei)ving ncclUniqueId from \[0\] via c10d key-value store'
    advice: >-
      This rank lost contact with another, which failed or stopped first. Look at the other ranks' output.
    source: https://github.com/pytorch/pytorch/issues/118369
    examples:
      - 'RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [192.0.2.7]:4711'

  - name: torchrun-peers-missing
    means: victim
    in: traceback
    match:
      - 'Timed out after \d+ seconds waiting for clients'
      - 'Timed out initializing process group in store based barrier'
      - 'RendezvousTimeoutError'
      - 'The client socket has timed out after '
    advice: >-
      Not every rank joined in time. Check that all nodes started, that they agree on the number of nodes, and
      that each can reach the master's address and port.
    source: https://github.com/vllm-project/vllm/blob/main/docs/usage/troubleshooting.md
    examples:
      - 'torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined.'

  # Failures with advice.
  - name: torchrun-port-in-use
    means: error
    in: traceback
    match:
      - 'The server socket has failed to (?:listen|bind).*[Aa]ddress already in use'
      - 'RuntimeError: Address already in use'
    advice: >-
      Another run, or a leftover one, holds the rendezvous port. End it, or choose another with --master_port.
    source: https://github.com/pytorch/pytorch/issues/126510
    examples:
      - 'RuntimeError: The server socket has failed to listen on any local network address. port: 29500, useIpv6: 0, code: -98, name: EADDRINUSE, message: address already in use'

  - name: torchrun-graph-changed
    means: error
    in: traceback
    match: 'Expected to have finished reduction in the prior iteration.*your training graph has changed'
    continues: '^(?:Parameter(?:s| indices) which did not receive grad|In addition, you can set the environment)'
    advice: >-
      Turn static_graph off and pass find_unused_parameters=True, or use the same parameters in every step.
    source: torch/nn/parallel/distributed.py in PyTorch 2.13
    examples:
      - 'RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one. This error indicates that your training graph has changed in this iteration'

  - name: torchrun-unused-outputs
    means: error
    in: traceback
    match: 'Expected to have finished reduction in the prior iteration.*Since `find_unused_parameters=True` is enabled'
    continues: '^(?:If you already have done|Parameter(?:s| indices) which did not receive grad|In addition, you can set the environment)'
    advice: >-
      DDP waits for the gradient of everything that forward() returns. Detach the outputs that the loss does
      not use, and call backward() after every forward pass that is not under torch.no_grad().
    source: torch/nn/parallel/distributed.py in PyTorch 2.13
    examples:
      - 'RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one. Since `find_unused_parameters=True` is enabled, this likely means'

  - name: torchrun-unused-parameters
    means: error
    in: traceback
    match: 'Expected to have finished reduction in the prior iteration'
    continues: '^(?:making sure all `forward`|If you already have done|Parameter(?:s| indices) which did not receive grad|In addition, you can set the environment)'
    advice: >-
      Some parameters took no part in the loss, so DDP waited for their gradients. Freeze or remove them, or
      pass find_unused_parameters=True.
    source: torch/nn/parallel/distributed.py in PyTorch 2.13
    examples:
      - 'RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one.'

  - name: torchrun-no-launcher
    means: error
    in: traceback
    match: 'environment variable (?<variable>\w+) expected, but not set'
    advice: >-
      {variable} is set by a launcher. Start the script with torchrun, or set it yourself.
    source: torch/distributed/rendezvous.py in PyTorch 2.13
    examples:
      - 'ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK expected, but not set'

  - name: torchrun-no-group
    means: error
    in: traceback
    match: 'Default process group (?:has not been|is not) initialized'
    advice: >-
      Distributed code ran before init_process_group. Call it first, or turn off the distributed parts, such
      as SyncBatchNorm, for a single process.
    source: torch/distributed/distributed_c10d.py in PyTorch 2.13
    examples:
      - 'ValueError: Default process group has not been initialized, please make sure to call init_process_group.'

  - name: torchrun-local-rank-option
    means: error
    match: ': error: unrecognized arguments: --local-rank='
    advice: >-
      Since PyTorch 2.0 the launcher passes --local-rank, with a dash. Accept both spellings, or use torchrun
      and read LOCAL_RANK.
    source: torch/distributed/launch.py in PyTorch 2.13
    examples:
      - 'train.py: error: unrecognized arguments: --local-rank=0'

  - name: torchrun-no-rank
    means: error
    in: traceback
    fallback: true
    match: 'KeyError: ''(?<variable>LOCAL_RANK|WORLD_SIZE|MASTER_ADDR|RANK)'''
    advice: >-
      {variable} is set by a launcher. Start the script with torchrun, or set it yourself.
    source: torch/distributed/run.py in PyTorch 2.13
    examples:
      - 'KeyError: ''LOCAL_RANK'''

  - name: torchrun-no-nccl
    means: error
    in: traceback
    fallback: true
    match: 'Distributed package doesn''t have NCCL built in'
    advice: >-
      NCCL comes only with GPU builds for Linux. Install one, or use the gloo backend.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: Distributed package doesn''t have NCCL built in'

  - name: torchrun-ready-twice
    means: error
    in: traceback
    fallback: true
    match: 'Expected to mark a variable ready only once'
    advice: >-
      Under DDP this usually comes from gradient checkpointing. Pass use_reentrant=False to it.
    source: torch/nn/parallel/distributed.py in PyTorch 2.13
    examples:
      - 'RuntimeError: Expected to mark a variable ready only once.'
