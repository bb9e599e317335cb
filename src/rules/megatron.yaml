# Megatron-LM, its forks and NeMo.
rules:
  - name: megatron-nemo-header
    means: header
    match: '^\[NeMo (?<level>[DIWE]) (?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d) [\w.]+:\d+\] ?'
    examples:
      - '[NeMo W 2025-03-01 10:20:30 exp_manager:773] No version folders would be created'

  - name: megatron-world-size
    means: keep
    starts: process
    match: '^using world size: (?<world>\d+), '
    examples:
      - 'using world size: 8, data-parallel-size: 2, tensor-model-parallel size: 4, pipeline-model-parallel size: 1'

  - name: megatron-arguments
    means: noise
    tag: arguments
    match: '^-{10,} (?:end of )?arguments -{10,}$'
    continues:
      - '^[a-zA-Z]\w* \.{3,}(?: |$)'
      - '^[a-z]\w{44,} +\S'
    at-most: 2000
    examples:
      - |
        ------------------------ arguments ------------------------
          adam_beta1 ...................................... 0.9
          hidden_size ..................................... 1024

  - name: megatron-argument
    means: noise
    tag: arguments
    match: '^(?=[\w .]{48}\. \S)[a-z]\w* \.\.\.\.\.'
    examples:
      - 'adam_beta2 ...................................... 0.95'
    counterexamples:
      - 'accuracy .......... 0.95'

  - name: megatron-start-up
    means: noise
    tag: Megatron
    match:
      - '^> (?:initializ(?:ing|ed) (?:torch distributed|tensor model|pipeline model|model parallel)|setting (?:random seeds|tensorboard)|compiling (?:dataset index builder|and loading fused kernels)|building \w+ tokenizer \.\.\.)'
      - '^>>> done with (?:dataset index builder|compiling and loading fused kernels)'
      - '^make: (?:(?:Entering|Leaving) directory .*megatron|Nothing to be done for .default)'
      - '^\*{4} Git info for Megatron'
      - '^(?:accumulate and all-reduce gradients in fp32|using torch\.\w+ for parameters \.\.\.|setting number of micro-?batches to constant)'
      - '^\[(?:after megatron is initialized|after model, optimizer, and learning rate scheduler are built|after dataloaders are built|before the start of training step)\] datetime'
      - '^(?:Apex is not installed\. Falling back to|Transformer Engine and Apex are not installed\. Falling back|RerunStateMachine initialized in mode|one_logger package is required to enable)'
      - '^(?:Setting|Overwriting) rerun_state_machine\.current_iteration '
    examples:
      - '> initializing torch distributed ...'
      - '>>> done with dataset index builder. Compilation time: 0.051 seconds'

  - name: megatron-dataset-index
    means: noise
    tag: dataset index
    match:
      - '^> (?:building dataset index|finished creating indexed dataset|loading \w+-idx mapping from|loading indexed mapping|elasped time (?:to|for) build|elapsed time for building blendable)'
      - '^(?:reading sizes|reading pointers|reading document index|creating (?:numpy buffer of mmap|memory view of numpy buffer)|warming up (?:index|data) mmap file)\.\.\.'
      - '^loaded indexed file in [\d.]+ seconds'
      - '^(?:Load the (?:_IndexReader from|(?:document|sample|shuffle) index from )|Extract the (?:sequence (?:lengths|pointers)|document indices)$)'
      - '^Build and save the \w+ (?:train|valid|test) indices'
    examples:
      - '> building dataset index ...'
      - 'creating numpy buffer of mmap...'

  # Also the planned exits of --exit-duration-in-mins and --exit-interval.
  - name: megatron-finished
    means: success
    match: '^\[(?:after training is done|exiting program after [\d.]+ minutes|exiting program at iteration \d+)\] datetime'
    examples:
      - '[after training is done] datetime: 2025-03-01 10:20:30'
      - '[exiting program at iteration 500] datetime: 2025-03-01 10:20:30'

  - name: megatron-signalled
    means: stop
    match: '^\[exiting program after receiving SIGTERM\.\] datetime'
    examples:
      - '[exiting program after receiving SIGTERM.] datetime: 2025-03-01 10:20:30'

  # By default Megatron logs the value, runs the iteration again, and exits with no traceback.
  - name: megatron-nan-logged
    means: error
    match: '^Unexpected result \S+ on rank (?<rank>\d+) at iteration .*found (?:NaN|Inf) in local '
    alert: nan
    text: Megatron found a value that is not finite in the loss or the gradients.
    advice: >-
      The lines after this say whether a rerun gave the same value. If not, suspect the GPU of rank {rank}; if
      so, resume on another GPU to tell a faulty one from a fault in the data or the settings.
    source: megatron/core/rerun_state_machine.py in NVIDIA/Megatron-LM
    examples:
      - 'ERROR:megatron.core.rerun_state_machine:Unexpected result inf on rank 5 at iteration #90 invocation #1 (message=''found Inf in local grad norm for bucket #0'')'
    counterexamples:
      - 'ERROR:megatron.core.rerun_state_machine:Unexpected result 90.5 on rank 5 at iteration #90 invocation #1 (message=''Spiky loss'')'

  - name: megatron-rerun-exit
    means: wrapper
    match:
      - '^Saving a checkpoint and exiting now\. Please resume the job'
      - '^Exiting now\. (?:The job can be resumed from|A checkpoint at the last iteration|Please resume the job from)'
    examples:
      - 'WARNING:megatron.core.rerun_state_machine:Exiting now. The job can be resumed from a previous checkpoint'

  - name: megatron-nan-check
    means: error
    in: traceback
    match: 'found (?:NaN|Inf) in local (?:forward loss calculation|grad norm)'
    alert: nan
    text: >-
      Megatron found a value that is not finite in the loss or the gradients.
    examples:
      - 'AssertionError: Rank 3: found NaN in local forward loss calculation. Device: 3, node: box7'
