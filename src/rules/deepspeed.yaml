# DeepSpeed and its launcher.
rules:
  - name: deepspeed-version
    means: noise
    tag: DeepSpeed
    match: 'DeepSpeed info: version=(?<version_of_DeepSpeed>[\w.+]+)'
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [logging.py:96:log_dist] [Rank 0] DeepSpeed info: version=0.15.4, git-hash=unknown, git-branch=unknown'

  - name: deepspeed-imported
    means: noise
    tag: DeepSpeed
    starts: process
    match: 'Setting ds_accelerator to \w+'
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [real_accelerator.py:219:get_accelerator] Setting ds_accelerator to cuda (auto detect)'

  - name: deepspeed-start-up
    means: noise
    tag: DeepSpeed
    match:
      - 'The (?:default )?cache directory for DeepSpeed Triton autotune'
      - '^df: \S+\.triton/autotune''?: No such file'
      - '^(?:cdb=None|Initializing TorchBackend in DeepSpeed|Not using the DeepSpeed or dist launchers|Discovered MPI settings of|Initialized deepspeed backend|Initializing torch distributed with backend)'
      - '^Time to load \w+ op: '
      - '^Installed CUDA version [\d.]+ does not match .* but since the APIs are compatible'
      - '^(?:Adam Optimizer #\d+ is created with|Config: alpha=[\d.]+, betas=)'
      - '^(?:Reduce bucket size|Allgather bucket size|Prefetch bucket size|CPU Offload:|Round robin gradient partitioning:) [\w,.]+$'
      - '^(?:Rank: \d+ partition count \[|Parameter Offload(?:: Total| -) [Pp]ersistent parameters|optimizer state initialized$|finished initializing model - num_params|Config mesh_device )'
      - '^(?:SEED_LAYERS=\w+ BASE_SEED=|Using topology: \{ProcessCoord)'
      - '^(?:\[Rank -?\d+\] )?(?:DeepSpeed Flops Profiler Enabled|DeepSpeed Basic Optimizer|DeepSpeed Final Optimizer|DeepSpeed LR Scheduler|DeepSpeed using (?:client|configured) LR)'
      - '^(?:\[Rank -?\d+\] )?(?:Using client Optimizer|Using DeepSpeed Optimizer|Removing param_group that has no|Checking ZeRO support for)'
      - '^(?:\[Rank -?\d+\] )?Creating (?:\S+ ZeRO stage \d optimizer|ZeRO Offload|BF\d\d optimizer|fp\d\d (?:unfused )?optimizer)'
      - '^(?:NCCL backend in DeepSpeed not yet implemented|finished initializing model with |Gradient accumulation steps mismatch: GradientAccumulationPlugin|Fused Lamb Legacy )'
      - '^FP\d\d params for CPUAdam may not work on AMD'
    examples:
      - 'Time to load cpu_adam op: 2.51 seconds'

  - name: deepspeed-configuration
    means: noise
    tag: DeepSpeed config
    header: '\[config\.py:\d+:print(?:_user_config)?\]'
    level: [info]
    continues: '^(?:"[\w.]+": |[\]}],?$)'
    at-most: 400
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [config.py:1001:print]   aio_config ................... {''block_size'': 1048576}'

  - name: deepspeed-memory-report
    means: noise
    tag: memory report
    header: ':see_memory_usage\]'
    level: [info]
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [utils.py:781:see_memory_usage] Before initializing optimizer states'

  - name: deepspeed-memory-lines
    means: noise
    tag: memory report
    match: '^(?:MA [\d.]+ GB +Max_MA |CPU Virtual Memory: +used = )'
    examples:
      - 'MA 1.5 GB         Max_MA 2.0 GB         CA 2.1 GB         Max_CA 2 GB'

  - name: deepspeed-checkpoint-files
    means: noise
    tag: checkpointing
    match:
      - '^(?:\[Rank \d+\] )?\[Torch\] (?:Sav(?:ing|ed) |Load(?:ing|ed) checkpoint from|Checkpoint \S+ is (?:about to be saved|ready now|begin to save))'
      - '^(?:bf16_)?zero checkpoint saved '
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [torch_checkpoint_engine.py:21:save] [Torch] Saving out/step10/mp_rank_00_model_states.pt...'

  # The report on optional ops. Ranks print it word by word at once, so its pieces turn up anywhere in a line.
  - name: deepspeed-optional-ops
    means: noise
    tag: DeepSpeed ops
    match:
      - 'requires the dev libaio \.so object'
      - 'please install the libaio-dev(?:el)? package'
      - 'If libaio is already installed \(perhaps from source\)'
      - 'Please specify the CUTLASS repo directory'
      - 'sparse_attn (?:requires a torch version|cuda is not available)'
      - 'please install triton==1\.0\.0 if you want to use sparse'
      - 'untested triton version \('
      - 'NVIDIA Inference is only supported on Ampere'
    examples:
      - '[WARNING]  async_io requires the dev libaio .so object and headers but these were not found.'

  - name: deepspeed-op-report
    means: noise
    tag: DeepSpeed ops
    match:
      - 'DeepSpeed C\+\+/CUDA extension op report'
      - 'NOTE: Ops not installed will be just-in-time'
      - 'runtime if needed\. Op compatibility means'
      - 'meet the required dependencies to JIT install'
      - 'JIT compiled ops requires ninja'
      - 'DeepSpeed general environment info'
      - '(?:deepspeed|torch) install path'
      - 'deepspeed wheel compiled w\.'
      - 'shared memory \(/dev/shm\) size'
      - '(?:deepspeed info|torch (?:cuda |hip )?version|nvcc version|op name) ?\.\.\.\.\.'
      - '\.\.\.\.\.\.\. *\[NO\]'
      - '(?:^|\.\.\. *)\[OKAY\]'
      - '\[NO\] +\.\.\.\.\.'
    continues: '^(?:[-. ]|\[(?:OKAY|NO|YES)\]|ninja|op name|installed|compatible|async_io|dc|gds|utils|quantizer|(?:stochastic_)?transformer(?:_inference)?|(?:cpu|fused)_(?:adam|adagrad|lion|lamb)|(?:evoformer|sparse)_attn|fp_quantizer|(?:inference_core|cutlass|ragged|ragged_device)_ops|random_ltd|spatial_inference|deepspeed info|(?:torch(?: cuda| hip)?|nvcc) version)++$'
    at-most: 400
    examples:
      - |
        JIT compiled ops requires ninja
        --------------------------------------------------
        ninja .................. [OKAY]
      - 'fused_adam ............. [NO] ....... [OKAY]'

  - name: deepspeed-cufile-probe
    means: noise
    tag: DeepSpeed ops
    match:
      - 'compiler_compat/ld: (?:cannot find -l(?:aio|cufile)|.*libcufile\.so)'
      - '^\S*(?:gcc|-cc) .* /\S*tmp\w+/test\.[co] (?:.* )?-o /\S*tmp\w+/(?:test\.o|a\.out)$'
    continues: '^collect2: error: ld returned 1 exit status$'
    examples:
      - |
        /opt/env/compiler_compat/ld: cannot find -laio: No such file or directory
        collect2: error: ld returned 1 exit status
      - 'INFO:root:gcc -pthread -fPIC -c /tmp/tmpa1b2/test.c -o /tmp/tmpa1b2/test.o'

  # The launcher.
  - name: deepspeed-launch
    means: noise
    tag: launcher
    starts: launcher
    match: '^cmd = .* -m deepspeed\.launcher\.launch'
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [runner.py:90:main] cmd = python -u -m deepspeed.launcher.launch train.py'

  - name: deepspeed-launcher
    means: noise
    tag: launcher
    match: '^(?:Unable to find hostfile, will proceed|Detected (?:CUDA_)?VISIBLE_DEVICES=|WORLD INFO DICT: |nnodes=\d+, num_local_procs=|global_rank_mapping=|dist_world_size=(?<world>\d+)|process \d+ spawned with command)'
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [launch.py:146:main] WORLD INFO DICT: {''localhost'': [0, 1]}'

  - name: deepspeed-launcher-environment
    means: noise
    tag: launcher
    match: '^(?:Setting CUDA_VISIBLE_DEVICES=|\d+ \w*NCCL\w*=)'
    header: '\[launch\.py:\d+:main\]'
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [launch.py:168:main] Setting CUDA_VISIBLE_DEVICES=0,1'

  - name: deepspeed-worker-killed
    means: error
    match: '(?<=\] )exits with return code = -9$'
    advice: >-
      A worker was killed and printed nothing, which usually means that the host (not the GPU) ran out of
      memory. Offloading needs much RAM: ask for more, or offload less.
    source: https://github.com/deepspeedai/DeepSpeed/issues/4239
    examples:
      - '[2025-03-01 10:20:30,000] [ERROR] [launch.py:325:sigkill_handler] [''python'', ''-u'', ''train.py''] exits with return code = -9'

  - name: deepspeed-worker-crashed
    means: error
    match: '(?<=\] )exits with return code = -(?<signal>4|7|8|11)$'
    advice: >-
      A worker crashed in native code, with signal {signal}. Rerun with PYTHONFAULTHANDLER=1 to see the Python
      line that it was on.
    source: https://docs.python.org/3/library/faulthandler.html
    examples:
      - '[2025-03-01 10:20:30,000] [ERROR] [launch.py:325:sigkill_handler] [''python'', ''-u'', ''train.py''] exits with return code = -11'

  - name: deepspeed-worker-failed
    means: wrapper
    header: ':sigkill_handler\]'
    level: [error]
    examples:
      - '[2025-03-01 10:20:30,000] [ERROR] [launch.py:325:sigkill_handler] [''python'', ''-u'', ''train.py''] exits with return code = 1'

  - name: deepspeed-signalled
    means: stop
    match: '^Main process received SIG[A-Z]+, exiting$'
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [launch.py:344:sigkill_handler] Main process received SIGTERM, exiting'

  - name: deepspeed-finished
    means: success
    match: '^Process \d+ exits successfully\.'
    examples:
      - '[2025-03-01 10:20:30,000] [INFO] [launch.py:351:main] Process 4101 exits successfully.'

  # Loss scaling. A few skipped steps are normal while the scale settles.
  - name: deepspeed-overflow
    means: warning
    match: 'OVERFLOW! Rank \d+ Skipping step'
    examples:
      - '[deepspeed] OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 65536, reducing to 32768'

  - name: deepspeed-loss-scale-floor
    means: error
    in: traceback
    match: 'Current loss scale already at minimum'
    advice: >-
      Gradients overflow float16 even at the smallest loss scale. Train in bfloat16 or float32.
    source: https://github.com/microsoft/LMOps/issues/280
    examples:
      - 'Exception: Current loss scale already at minimum - cannot decrease scale anymore. Exiting run.'
