# PyTorch itself: tensors, autograd, data loading, checkpoints, compilation and extensions.
rules:
  - name: pytorch-version
    means: keep
    match: '(?i)^(?:py)?torch version: +(?<version_of_PyTorch>\d[\w.+]+)$'
    examples:
      - 'PyTorch version: 2.5.1+cu124'

  # Chatter.
  - name: pytorch-hints
    means: noise
    tag: PyTorch
    match:
      - '^torch\.meshgrid: in an upcoming release'
      - '^torch\.utils\.checkpoint: (?:the use_reentrant parameter|please pass in use_reentrant)'
      - '^To copy construct from a tensor, it is recommended to use'
      - '^(?:Named tensors and all their associated APIs|The PyTorch API of nested tensors is in prototype|Sparse \w+ tensor support is in beta|enable_nested_tensor is True, but)'
      - '^Default (?:upsampling|grid_sample and affine_grid) behavior'
      - '^The default (?:behavior for interpolate/upsample|value of the antialias parameter)'
      - '^Was asked to gather along dimension 0, but all input tensors were scalars'
      - '^(?:Plan failed with a cudnnException|Applied workaround for CuDNN issue|Attempting to run cuBLAS, but there was no current CUDA context)'
      - '^1?Torch was not compiled with (?:flash|memory efficient) attention'
      - '^''pin_memory'' argument is set as true but'
      - '^Failed to load image Python extension'
      - '^(?:TensorFloat32 tensor cores for float32 matrix multiplication|Please use the new API settings to control TF32)'
      - '^(?:Warning: )?nvfuser is no longer supported in torch script'
      - '^(?:Warning: )?(?:Leaking Caffe2 thread-pool after fork|expandable_segments not supported on this platform)'
      - '^(?:Could not initialize NNPACK|NOTE: Redirects are currently not supported in)'
      - '^(?:FSDP is switching to use `NO_SHARD`|When using ``NO_SHARD`` for )'
      - '^The given NumPy array is not writ(?:e)?able'
      - '^(?:To get the last learning rate computed by the scheduler|Please also save or load the state of the optimizer)'
      - '^(?:Argument interpolation should be of type InterpolationMode|The torchvision\.datapoints and torchvision\.transforms)'
      - '^(?:Using padding=''same'' with even kernel lengths|Creating a tensor from a list of numpy\.ndarrays is|Overwriting \w+ in registry with )'
      - 'an autograd kernel was not registered to the Autograd key'
      - '^(?:xFormers is available \(|Skipping import of cpp extensions due to incompatible torch|Better speed can be achieved with apex)'
      - '^(?:Warning: )?Producer process has been terminated before all shared CUDA'
      - '^On January \d, \d+, MMCV will release'
    examples:
      - '/opt/env/lib/python3.11/site-packages/torch/functional.py:500: UserWarning: torch.meshgrid: in an upcoming release, it will be required to pass the indexing argument.'
      - '[W301 10:20:30.000000000 NNPACK.cpp:61] Could not initialize NNPACK! Reason: Unsupported hardware.'

  - name: pytorch-old-overload
    means: noise
    tag: deprecation
    match: '^(?:Warning: )?This overload of \w+ is deprecated:'
    continues: '^(?:\w+\((?:Number|Tensor|\)|\*)|Consider using one of the following signatures)'
    examples:
      - |
        optim.py:40: UserWarning: This overload of add_ is deprecated:
        add_(Number alpha, Tensor other)
        Consider using one of the following signatures instead:

  - name: pytorch-extension-build
    means: noise
    tag: extension build
    match:
      - '^Using \S+ as PyTorch extensions root'
      - '^(?:Creating extension directory |Detected CUDA files, patching ldflags|Emitting ninja build file |(?:Building|Loading) extension module \w+\.\.\.|Allowing ninja to set a default number|ninja: no work to do|No modifications detected for re-loaded extension)'
      - '^TORCH_CUDA_ARCH_LIST is not set'
      - '^If this is not desired, please set os\.environ\[''TORCH_CUDA_ARCH_LIST''\]'
      - '^\[\d+/\d+\] (?:\S*/)?(?:nvcc|c\+\+|g\+\+) .*(?:-DTORCH_EXTENSION_NAME|-ltorch)'
    examples:
      - 'Loading extension module fused_adam...'
      - 'ninja: no work to do.'

  - name: pytorch-autotune
    means: noise
    tag: compilation
    match:
      - '^AUTOTUNE \w+\('
      - '^(?:SingleProcess|SubProcess) AUTOTUNE (?:benchmarking )?takes'
      - '^Not enough SMs to use max_autotune_gemm mode'
    continues: '^(?:\w+ [\d.]+ ms [\d.]+%|strides: |dtypes: )'
    examples:
      - |
        AUTOTUNE mm(512x768, 768x768)
          triton_mm_4 0.0210 ms 100.0%

  # Inductor logs each kernel that it rejects as an error, and raises another only if none is left.
  - name: pytorch-autotune-rejection
    means: noise
    tag: compilation
    match:
      - '^Runtime error during autotuning:$'
      - '^No valid triton configs\. .*out of resource'
      - '^Ignoring this choice\.$'
    examples:
      - 'E0301 10:20:30.000000 4100 torch/_inductor/select_algorithm.py:90] [3/0] Ignoring this choice.'
      - 'No valid triton configs. OutOfResources: out of resource: shared memory, Required: 2048'
    counterexamples:
      - 'RuntimeError: No valid triton configs. OutOfResources: out of resource: shared memory'

  - name: pytorch-autotune-exception
    means: handled
    as: if-caught
    match: '^Exception .* for benchmark choice \w'
    examples:
      - 'ERROR:torch._inductor.select_algorithm:Exception too big for benchmark choice TritonTemplateCaller(/tmp/k.py)'

  - name: pytorch-apex
    means: noise
    tag: Apex
    match:
      - '^(?:Defaults for this optimization level are:|Processing user overrides \(additional kwargs|After processing overrides, optimization options are:)'
      - 'multi_tensor_applier fused unscale kernel is unavailable'
      - '^Selected optimization level O\d: '
    continues: '^(?:enabled|opt_level|cast_model_type|patch_torch_functions|keep_batchnorm_fp32|master_weights|loss_scale) +: '
    examples:
      - |
        Defaults for this optimization level are:
        opt_level              : O1

  - name: pytorch-dataset-cached
    means: noise
    tag: downloads
    match:
      - '^Files already downloaded and verified$'
      - '^Using cache found in \S+torch[/\\]hub'
    examples:
      - 'Files already downloaded and verified'

  # A GPU that PyTorch cannot use.
  - name: pytorch-cuda-start
    means: warning
    match: '^CUDA initialization: (?<reason>The NVIDIA driver on your system is too old|CUDA unknown error|CUDA driver initialization failed|Unexpected error from cudaGetDeviceCount)'
    alert: cpu-fallback
    text: >-
      PyTorch could not start CUDA and sees no GPU: {reason}.
    examples:
      - '/opt/env/lib/python3.11/site-packages/torch/cuda/__init__.py:128: UserWarning: CUDA initialization: The NVIDIA driver on your system is too old (found version 11060).'

  - name: pytorch-gpu-unsupported
    means: warning
    match: '(?:^(?<gpu_name>[A-Z][\w -]+?) )?with CUDA capability sm_\d+ is not compatible with the current PyTorch'
    continues: '^(?:The current PyTorch install supports|If you want to use the )'
    sets: gpu-found
    examples:
      - |
        NVIDIA GeForce RTX 5070 with CUDA capability sm_120 is not compatible with the current PyTorch installation.
        The current PyTorch install supports CUDA capabilities sm_50 sm_60 sm_70 sm_80 sm_90.

  # Memory.
  - name: pytorch-out-of-memory
    means: error
    in: traceback
    match:
      - '(?:CUDA|HIP) out of memory\. Tried to allocate (?<asked>[\d.]+ \w+).*? (?<free>[\d.]+ \w+) (?:is )?free.*? (?<allowed>[\d.]+ \w+) allowed;'
      - "(?:CUDA|HIP) out of memory\\. Tried to allocate (?<asked>[\\d.]+ \\w+)\\. GPU \\d+ has a total capac\\w+ of (?<total>[\\d.]+ \\w+) \
        of which (?<free>[\\d.]+ \\w+) is free(?:.* (?<unused>[\\d.]+ \\w+) is reserved by PyTorch but unallocated)?"
      - "(?:CUDA|HIP) out of memory\\. Tried to allocate (?<asked>[\\d.]+ \\w+) \\(GPU \\d+; (?<total>[\\d.]+ \\w+) total capacity; \
        (?<allocated>[\\d.]+ \\w+) already allocated; (?<free>[\\d.]+ \\w+) free(?:;.*? (?:(?<reserved>[\\d.]+ \\w+) reserved in total|(?<cached>[\\d.]+ \\w+) cached))?"
      - '(?:CUDA|HIP|XPU) out of memory\.(?: Tried to allocate (?<asked>(?:more than )?[\d.]+ ?\w+))?'
      - 'Allocation on device \d+ would exceed allowed memory'
    sets: [gpu-found, gpu-used]
    advice:
      - >-
        It asked for {asked} with {free} free on the GPU, and set_per_process_memory_fraction limits it to
        {allowed}. If the GPU had room, raise that limit; otherwise use a smaller batch.
      - >-
        It asked for {asked} with {free} of {total} free, and {unused} reserved but unallocated. Use a smaller
        batch; if that last figure exceeds the request, try PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True.
      - >-
        It asked for {asked} with {free} of {total} free, and used {allocated} of the {reserved} it had reserved.
        Use a smaller batch; max_split_size_mb helps only if those last two are far apart.
      - >-
        It asked for {asked} with {free} of {total} free, while it used {allocated} and held {cached} unused.
        Use a smaller batch, and check that no other process holds the rest.
      - >-
        It asked for {asked} with {free} of {total} free. Use a smaller batch or shorter inputs, or gradient
        checkpointing.
      - >-
        The GPU had no room for {asked}. Use a smaller batch or shorter inputs, or gradient checkpointing.
      - >-
        The GPU's memory is full. Use a smaller batch or shorter inputs, or gradient checkpointing.
    source: c10/cuda/CUDACachingAllocator.cpp and docs/source/notes/faq.rst in pytorch/pytorch
    examples:
      - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has a total capacity of 23.50 GiB of which 1.10 GiB is free.'
      - 'RuntimeError: CUDA out of memory. Tried to allocate 96.00 MiB (GPU 1; 10.76 GiB total capacity; 9.50 GiB already allocated; 0 bytes free; 9.80 GiB reserved in total by PyTorch)'
      - 'RuntimeError: CUDA out of memory. Tried to allocate 96.00 MiB (GPU 1; 16.00 GiB total capacity; 3.95 GiB already allocated; 11.20 GiB free; 4.00 GiB allowed; 3.98 GiB reserved in total by PyTorch)'
      - 'torch.OutOfMemoryError: Allocation on device 0 would exceed allowed memory. (out of memory)'

  # Data loading.
  - name: pytorch-shared-memory
    means: clue
    match: '^(?:ERROR: )?Unexpected bus error encountered in worker'
    explains: 'DataLoader worker \(pid\(s\)'
    advice: >-
      The workers ran out of shared memory. Enlarge /dev/shm (in Docker, --shm-size or --ipc=host), or use
      fewer workers.
    source: https://github.com/pytorch/pytorch/issues/108861
    examples:
      - 'ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).'

  - name: pytorch-worker-crashed
    means: clue
    match: '^(?:ERROR: )?Unexpected (?:segmentation fault|floating-point exception) encountered in worker'
    explains: 'DataLoader worker \(pid\(s\)'
    examples:
      - 'ERROR: Unexpected segmentation fault encountered in worker.'

  - name: pytorch-worker-bus-error
    means: error
    in: traceback
    match:
      - 'is killed by signal: Bus error'
      - 'unable to (?:write to file|allocate shared memory\(shm\) for file) </torch_'
    advice: >-
      The workers ran out of shared memory. Enlarge /dev/shm (in Docker, --shm-size or --ipc=host), or use
      fewer workers.
    source: https://github.com/pytorch/pytorch/issues/108861
    examples:
      - 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Bus error.'

  - name: pytorch-worker-killed
    means: error
    in: traceback
    match: 'is killed by signal: Killed'
    advice: >-
      A data loading worker was killed, usually because the host ran out of RAM. Use fewer workers or a
      smaller batch, or ask for more memory.
    source: https://github.com/pytorch/pytorch/issues/8976
    examples:
      - 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Killed.'

  - name: pytorch-worker-gone
    means: victim
    in: traceback
    match:
      - 'DataLoader worker \(pid\(s\) [\d, ]+\) exited unexpectedly'
      - 'is killed by signal: (?:Terminated|Aborted)'
      - 'Pin memory thread exited unexpectedly'
    examples:
      - 'RuntimeError: DataLoader worker (pid(s) 812, 813) exited unexpectedly'

  - name: pytorch-worker-exception
    means: error
    in: traceback
    vague: true
    match: 'Caught \w+ in (?:DataLoader worker process|pin memory thread for device|replica \d+ on device) \d+\.$'
    examples:
      - 'KeyError: Caught KeyError in DataLoader worker process 0.'

  - name: pytorch-open-files
    means: error
    in: traceback
    match:
      - 'Too many open files\. Communication with the workers'
      - 'received 0 items of ancdata'
    advice: >-
      The workers used up the limit on open files. Raise it with ulimit -n, or call
      torch.multiprocessing.set_sharing_strategy('file_system').
    source: torch/utils/data/dataloader.py in PyTorch 2.13
    examples:
      - 'RuntimeError: received 0 items of ancdata'

  - name: pytorch-empty-dataset
    means: error
    in: traceback
    match: 'num_samples should be a positive integer\w* value, but got num_samples=0'
    advice: >-
      The dataset is empty. Check its path and any filter on file names.
    source: torch/utils/data/sampler.py in PyTorch 2.13
    examples:
      - 'ValueError: num_samples should be a positive integer value, but got num_samples=0'

  - name: pytorch-ragged-batch
    means: error
    in: traceback
    match: 'stack expects each tensor to be equal size, but got (?<first>\[[\d, ]*\]) at entry \d+ and (?<second>\[[\d, ]*\])'
    advice: >-
      Tensors of shape {first} and {second} cannot be stacked. For a batch, resize or pad the samples to one
      shape, or pass a collate_fn.
    source: torch/utils/data/_utils/collate.py in PyTorch 2.13
    examples:
      - 'RuntimeError: stack expects each tensor to be equal size, but got [3, 64, 64] at entry 0 and [1, 64, 64] at entry 5'

  - name: pytorch-forked-cuda
    means: error
    in: traceback
    match: 'Cannot re-initialize CUDA in forked subprocess'
    advice: >-
      CUDA cannot be used in a process forked after it started. Keep datasets on the CPU, or use the 'spawn'
      start method.
    source: torch/cuda/__init__.py in PyTorch 2.13
    examples:
      - 'RuntimeError: Cannot re-initialize CUDA in forked subprocess. To use CUDA with multiprocessing, you must use the ''spawn'' start method'

  # Checkpoints.
  - name: pytorch-state-dict
    means: error
    in: traceback
    vague: true
    match: 'Error\(s\) in loading state_dict for \w+:$'
    examples:
      - 'RuntimeError: Error(s) in loading state_dict for Net:'

  - name: pytorch-save-failed
    means: error
    in: traceback
    match: 'PytorchStreamWriter failed writing file |inline_container\.cc:\d+\] \. unexpected pos '
    advice: >-
      A checkpoint could not be written, most often because the disk or your quota is full. The file that
      was being saved is incomplete.
    source: https://github.com/pytorch/pytorch/issues/156955
    examples:
      - 'RuntimeError: [enforce fail at inline_container.cc:600] . unexpected pos 704 vs 598'

  - name: pytorch-size-mismatch
    means: error
    in: traceback
    match: 'size mismatch for (?<key>\S+): copying a param with shape torch\.Size\((?<saved>\[[\d, ]*\])\) from checkpoint, the shape in current model is torch\.Size\((?<model>\[[\d, ]*\])'
    advice: >-
      {key} is {saved} in the checkpoint and {model} in the model. Build the model with the checkpoint's own
      configuration, or drop that key before loading.
    source: torch/nn/modules/module.py in PyTorch 2.13
    examples:
      - 'size mismatch for fc.bias: copying a param with shape torch.Size([100]) from checkpoint, the shape in current model is torch.Size([7]).'

  - name: pytorch-module-prefix
    means: error
    in: traceback
    match: '(?:Missing|Unexpected) key\(s\) in state_dict: "module\.'
    advice: >-
      One side has the "module." prefix that DataParallel and DDP add to every key. Save and load
      model.module, or strip the prefix.
    source: torch/nn/modules/utils.py in PyTorch 2.13
    examples:
      - 'Unexpected key(s) in state_dict: "module.fc.weight".'

  - name: pytorch-state-keys
    means: error
    in: traceback
    fallback: true
    match: '(?:Missing|Unexpected) key\(s\) in state_dict: '
    advice: >-
      The model and the checkpoint name different layers. Check that both come from the same architecture, and
      that the weights are not nested under a key such as "state_dict".
    source: torch/nn/modules/module.py in PyTorch 2.13
    examples:
      - 'Missing key(s) in state_dict: "fc.weight".'

  - name: pytorch-weights-only
    means: error
    in: traceback
    match: 'Weights only load failed'
    continues: '^(?:Please file an issue with the following|Check the documentation of torch\.load)'
    advice: >-
      Since PyTorch 2.6, torch.load refuses arbitrary objects. Allow the class with
      torch.serialization.add_safe_globals, or pass weights_only=False if you trust the file.
    source: torch/serialization.py in PyTorch 2.13
    examples:
      - '_pickle.UnpicklingError: Weights only load failed. This file can still be loaded, to do so you have two options'

  - name: pytorch-truncated-checkpoint
    means: error
    in: traceback
    match: 'failed finding central directory'
    advice: >-
      The checkpoint file is incomplete. Download or copy it again, or use an earlier one.
    source: https://github.com/OpenTalker/SadTalker/issues/217
    examples:
      - 'RuntimeError: PytorchStreamReader failed reading zip archive: failed finding central directory'

  - name: pytorch-load-without-gpu
    means: error
    in: traceback
    match: 'Attempting to deserialize object on (?:a )?CUDA device'
    advice: >-
      The checkpoint was saved from a GPU that this process does not have. If it should have one, check what the
      job asked for and CUDA_VISIBLE_DEVICES before you resort to map_location.
    source: torch/serialization.py in PyTorch 2.13
    examples:
      - 'RuntimeError: Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False.'

  # Tensors and autograd.
  - name: pytorch-two-devices
    means: error
    in: traceback
    match:
      - 'Expected all tensors to be on the same device'
      - 'Input type \(torch\.(?:\w+\) and weight type \(torch\.cuda|cuda\.\w+\) and weight type \(torch\.[A-Z])'
    advice: >-
      One operand is on another device than the rest. Move the model and every input with .to(device), and
      keep a module's constant tensors in register_buffer so that they move with it.
    source: torch/nn/modules/module.py in PyTorch 2.13
    examples:
      - 'RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!'

  - name: pytorch-matrix-shapes
    means: error
    in: traceback
    match: 'mat1 and mat2 shapes cannot be multiplied \(\d+x(?<given>\d+) and (?<wanted>\d+)x\d+\)'
    advice: >-
      The input has {given} features where the layer takes {wanted}. Change the layer's in_features, or the
      shape of what feeds it.
    source: torch/nn/modules/linear.py in PyTorch 2.13
    examples:
      - 'RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x400 and 256x10)'

  - name: pytorch-channels
    means: error
    in: traceback
    match: 'expected input ?\[[\d, ]+\] to have (?<wanted>\d+) channels, but got (?<given>\d+) channels'
    advice: >-
      The convolution takes {wanted} channels and got {given}. Check the image mode, and that channels come
      right after the batch dimension.
    source: torch/nn/modules/conv.py in PyTorch 2.13
    examples:
      - 'RuntimeError: Given groups=1, weight of size [16, 3, 3, 3], expected input[4, 1, 28, 28] to have 3 channels, but got 1 channels instead'

  - name: pytorch-target-range
    means: error
    in: traceback
    match:
      - 'Target (?<label>-?\d+) is out of bounds'
      - 'Assertion `cur_target >= 0 && cur_target < n_classes'' failed'
    advice:
      - >-
        Label {label} is not one of the model's classes. Labels must run from 0 to one less than the number of
        outputs.
      - >-
        Labels must run from 0 to one less than the number of the model's outputs.
    source: torch/nn/modules/loss.py in PyTorch 2.13
    examples:
      - 'IndexError: Target 12 is out of bounds.'
      - 'RuntimeError: Assertion `cur_target >= 0 && cur_target < n_classes'' failed.  at ClassNLLCriterion.c:90'

  - name: pytorch-batch-of-one
    means: error
    in: traceback
    match: 'Expected more than 1 value per channel when training'
    advice: >-
      Batch normalisation got a batch of one sample, often an epoch's last. Pass drop_last=True to the
      DataLoader, or call model.eval() for inference.
    source: torch/nn/functional.py in PyTorch 2.13
    examples:
      - 'ValueError: Expected more than 1 value per channel when training, got input size torch.Size([1, 128])'

  - name: pytorch-backward-twice
    means: error
    in: traceback
    match: 'Trying to backward through the graph a second time'
    advice: >-
      This loss depends on a graph that an earlier backward() freed. Detach whatever is carried between steps,
      such as a hidden state or a running loss.
    source: https://github.com/pytorch/pytorch/blob/main/docs/source/notes/faq.rst
    examples:
      - 'RuntimeError: Trying to backward through the graph a second time (or directly access saved tensors after they have already been freed).'

  - name: pytorch-in-place
    means: error
    in: traceback
    match: 'has been modified by an inplace operation'
    advice: >-
      Look for += or indexed assignment on an activation, inplace=True, or an optimizer step between a forward
      pass and its backward().
    source: torch/autograd/anomaly_mode.py in PyTorch 2.13
    examples:
      - 'RuntimeError: one of the variables needed for gradient computation has been modified by an inplace operation'

  - name: pytorch-half-gradients
    means: error
    in: traceback
    match: 'Attempting to unscale FP16 gradients'
    advice: >-
      The gradient scaler needs float32 parameters. Load the trainable weights in float32 and let autocast do
      the halving, or train in bfloat16.
    source: torch/amp/grad_scaler.py in PyTorch 2.13
    examples:
      - 'ValueError: Attempting to unscale FP16 gradients.'

  # Builds and extensions.
  - name: pytorch-cpu-build
    means: error
    in: traceback
    match: 'Torch not compiled with CUDA enabled'
    advice: >-
      This is a CPU-only build of PyTorch. Install a CUDA build, or keep the model on the CPU.
    source: torch/cuda/__init__.py in PyTorch 2.13
    examples:
      - 'AssertionError: Torch not compiled with CUDA enabled'

  - name: pytorch-extension-abi
    means: error
    in: traceback
    match: 'undefined symbol: _ZNK?(?:3c10|2at|5torch|6caffe2)'
    advice: >-
      This extension was built for another version or C++ ABI of PyTorch. Install the build that matches
      yours, or compile it again.
    source: https://github.com/Dao-AILab/flash-attention/issues/931
    examples:
      - 'ImportError: /opt/env/lib/fast_ops.so: undefined symbol: _ZN3c104cuda9SetDeviceEi'

  - name: pytorch-toolkit-mismatch
    means: error
    in: traceback
    match: 'The detected CUDA version \((?<found>[\d.]+)\) mismatches the version that was used to compile'
    advice: >-
      The extension would be compiled with CUDA {found}, which is not PyTorch's version. Point CUDA_HOME at a
      toolkit that matches torch.version.cuda.
    source: torch/utils/cpp_extension.py in PyTorch 2.13
    examples:
      - 'RuntimeError: The detected CUDA version (11.8) mismatches the version that was used to compile PyTorch (12.4).'

  - name: pytorch-no-toolkit
    means: error
    in: traceback
    match: 'CUDA_HOME (?:environment variable is not set|does not exist)'
    advice: >-
      Compiling GPU code needs the CUDA toolkit, which PyTorch's wheels do not include. Install or load it,
      and set CUDA_HOME to its folder.
    source: torch/utils/cpp_extension.py in PyTorch 2.13
    examples:
      - 'OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.'

  - name: pytorch-native-origin
    means: noise
    tag: native frames
    fallback: true
    match: '^Exception raised from \S+ at \S+'
    examples:
      - 'Exception raised from checkTimeout at ProcessGroupNCCL.cpp:618 (most recent call first):'

  - name: pytorch-compile-hints
    means: detail
    in: traceback
    match:
      - '^Set (?:TORCH_LOGS="\+dynamo"|TORCHDYNAMO_VERBOSE=1) '
      - '^You can suppress this exception and fall back to eager'
    examples:
      - 'Set TORCH_LOGS="+dynamo" and TORCHDYNAMO_VERBOSE=1 for more information'

  - name: pytorch-compile-fallback
    means: handled
    match:
      - '^WON''T CONVERT \S+ '
      - '^due to:$'
    header: 'convert_frame'
    examples:
      - 'W0301 10:20:30.000000 4100 torch/_dynamo/convert_frame.py:1125] due to:'

  - name: pytorch-compile-error
    means: error
    in: traceback
    vague: true
    match: 'BackendCompilerFailed: backend=''\w+'' raised:$'
    examples:
      - 'torch._dynamo.exc.BackendCompilerFailed: backend=''inductor'' raised:'

  - name: pytorch-script-error
    means: error
    in: traceback
    vague: true
    match: 'The following operation failed in the TorchScript interpreter\.$'
    examples:
      - 'RuntimeError: The following operation failed in the TorchScript interpreter.'

  # Detectron2 raises it again, but its log file gets only this copy and then its hooks' last step.
  - name: pytorch-detectron-failed
    means: wrapper
    header: '\b(?:d2|detectron2)\.engine\.'
    match: '^Exception during training:$'
    examples:
      - '[03/01 10:20:30] d2.engine.train_loop ERROR: Exception during training:'
      - 'ERROR [03/01 10:20:30 d2.engine.train_loop]: Exception during training:'
    counterexamples:
      - 'Exception during training:'

  # Common mistakes. These are fallbacks, so that advice alone does not make a line the headline of a chain.
  - name: pytorch-broadcast
    means: error
    in: traceback
    fallback: true
    match: 'The size of tensor a \((?<first>\d+)\) must match the size of tensor b \((?<second>\d+)\) at non-singleton dimension'
    advice: >-
      Shapes are lined up from the last dimension, and each pair must be equal or hold a 1. Print both shapes:
      if {first} or {second} is a batch size or a length, suspect a short last batch or an input that is too
      long.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: The size of tensor a (600) must match the size of tensor b (512) at non-singleton dimension 1'

  - name: pytorch-view
    means: error
    in: traceback
    fallback: true
    match: 'shape ''\[[-\d, ]+\]'' is invalid for input of size \d'
    advice: >-
      A size in this view or reshape was written for another input or batch size. Take the sizes from the
      tensor, as in x.view(x.size(0), -1).
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: shape ''[-1, 400]'' is invalid for input of size 1024'

  - name: pytorch-concatenation
    means: error
    in: traceback
    fallback: true
    match: 'Sizes of tensors must match except in dimension \d'
    advice: >-
      torch.cat does not broadcast or pad. In a network with skip connections, use an input whose size survives
      every halving, or resize one branch to the other.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: Sizes of tensors must match except in dimension 1. Expected size 12 but got size 13 for tensor number 1 in the list.'

  - name: pytorch-embedding-range
    means: error
    in: traceback
    fallback: true
    match: 'IndexError: index out of range in self'
    advice: >-
      An id is negative, or not below the number of rows of an embedding. Compare the largest token id with the
      model's vocabulary (resize it after adding tokens), and the input's length with its positions.
    source: reproduced with PyTorch 2.13
    examples:
      - 'IndexError: index out of range in self'

  - name: pytorch-input-too-small
    means: error
    in: traceback
    fallback: true
    match:
      - 'Kernel size can''t be greater than actual input size'
      - 'Calculated output size: \S+ Output size is too small'
    advice: >-
      Earlier strides and pooling have shrunk the input to less than this layer needs. Use a larger input, fewer
      such layers, or padding.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: Given input size: (64x1x1). Calculated output size: (64x0x0). Output size is too small'

  - name: pytorch-layer-width
    means: error
    in: traceback
    fallback: true
    match:
      - 'running_mean should contain (?<given>\d+) elements not (?<wanted>\d+)'
      - 'input\.size\(-1\) must be equal to input_size\. Expected (?<wanted>\d+), got (?<given>\d+)'
    advice: >-
      The layer was built for {wanted} features and got {given}. Batch normalisation takes them from dimension
      1, and recurrent layers from the last.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: running_mean should contain 32 elements not 64'

  - name: pytorch-double-input
    means: error
    in: traceback
    fallback: true
    match:
      - 'must have the same dtype, but got Double and Float'
      - 'expected scalar type (?:Double but found Float|Float but found Double)'
      - 'Input type \((?:double|torch\.(?:cuda\.)?DoubleTensor)\) and \w+ type \((?:float|torch\.(?:cuda\.)?FloatTensor)\)'
    advice: >-
      NumPy makes float64 arrays, while a model's weights are float32. Call .float() on the tensors that came
      from NumPy or pandas.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: mat1 and mat2 must have the same dtype, but got Double and Float'

  - name: pytorch-half-input
    means: error
    in: traceback
    fallback: true
    match:
      - 'must have the same dtype, but got (?:(?:Half|BFloat16) and|Float and (?:Half|BFloat16))'
      - 'expected scalar type (?:(?:Half|BFloat16) but found|Float but found (?:Half|BFloat16))'
      - 'Input type \((?:c10::(?:Half|BFloat16)\) and bias type|float\) and bias type \(c10::)'
    advice: >-
      Part of this step is in 16-bit precision and part is not. Run it under torch.autocast, or cast the input
      to the dtype of the model's weights.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: mat1 and mat2 must have the same dtype, but got Float and BFloat16'

  - name: pytorch-byte-input
    means: error
    in: traceback
    fallback: true
    match: 'Input type \((?:unsigned char|torch\.(?:cuda\.)?ByteTensor)\) and \w+ type'
    advice: >-
      The images are still bytes. Convert them to floats and scale them, as torchvision's ToTensor does.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: Input type (unsigned char) and bias type (float) should be the same'

  - name: pytorch-label-dtype
    means: error
    in: traceback
    fallback: true
    match:
      - 'expected target dtype to be Long or Byte'
      - 'expected scalar type Long but found '
      - '"nll_loss\w+" not implemented for ''(?:Int|Float|Double)'''
    advice: >-
      Class labels and indices must be int64. Call .long() on them.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: expected target dtype to be Long or Byte, but got Float'

  - name: pytorch-label-shape
    means: error
    in: traceback
    fallback: true
    match:
      - 'target tensor expected, multi-target not supported'
      - 'only batches of spatial targets supported'
    advice: >-
      This loss takes class numbers, with no dimension for the classes. Use squeeze(1) on the labels, or
      argmax(1) if they are one-hot.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: 0D or 1D target tensor expected, multi-target not supported'

  - name: pytorch-batch-sizes
    means: error
    in: traceback
    fallback: true
    match: 'Expected input batch_size \((?<outputs>\d+)\) to match target batch_size \((?<labels>\d+)\)'
    advice: >-
      The model gave {outputs} rows for {labels} labels. Look for a view(-1, n) that changed the first
      dimension, or for sequences flattened or shifted on one side only.
    source: reproduced with PyTorch 2.13
    examples:
      - 'ValueError: Expected input batch_size (128) to match target batch_size (32).'

  - name: pytorch-binary-target
    means: error
    in: traceback
    fallback: true
    match:
      - 'Target size \(torch\.Size\S.* must be the same as input size'
      - 'Using a target size \(torch\.Size\S.* is deprecated'
    advice: >-
      Binary cross-entropy needs one float label for each output. Use unsqueeze(1) on the labels if there is one
      output, or CrossEntropyLoss if there is one for each class.
    source: reproduced with PyTorch 2.13
    examples:
      - 'ValueError: Target size (torch.Size([8])) must be the same as input size (torch.Size([8, 1]))'

  - name: pytorch-not-a-probability
    means: error
    in: traceback
    fallback: true
    match: 'all elements of input should be between 0 and 1'
    advice: >-
      BCELoss got raw scores or NaN. Use BCEWithLogitsLoss with no sigmoid; if there is a sigmoid, the model has
      diverged.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: all elements of input should be between 0 and 1'

  - name: pytorch-nan-probabilities
    means: error
    in: traceback
    fallback: true
    match: 'probability tensor contains either `inf`, `nan`'
    advice: >-
      The model's outputs are not finite. Check the weights for NaN, and use bfloat16 or float32 rather than
      float16.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: probability tensor contains either `inf`, `nan` or element < 0'

  - name: pytorch-half-overflow
    means: error
    in: traceback
    fallback: true
    match: 'value cannot be converted to type (?:at|c10)::Half without overflow'
    advice: >-
      float16 holds nothing beyond 65504, so a mask value such as -1e9 does not fit. Use
      torch.finfo(x.dtype).min.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: value cannot be converted to type at::Half without overflow'

  - name: pytorch-no-graph
    means: error
    in: traceback
    fallback: true
    match: 'of tensors does not require grad and does not have a grad_fn'
    advice: >-
      The loss is cut off from the weights. Look for torch.no_grad(), detach(), item(), argmax or a new
      torch.tensor() on the way, and check that not every weight is frozen.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn'

  - name: pytorch-loss-not-scalar
    means: error
    in: traceback
    fallback: true
    match: 'grad can be implicitly created only for scalar outputs'
    advice: >-
      The loss has several elements, as with reduction='none' or one for each GPU under DataParallel. Call
      .mean() before backward().
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: grad can be implicitly created only for scalar outputs'

  - name: pytorch-no-parameters
    means: error
    in: traceback
    fallback: true
    match: 'optimizer got an empty parameter list'
    advice: >-
      Layers kept in a plain list are not registered (use nn.ModuleList), and parameters() can be read only
      once. A filter on requires_grad may also have left none.
    source: reproduced with PyTorch 2.13
    examples:
      - 'ValueError: optimizer got an empty parameter list'

  - name: pytorch-optimizer-state
    means: error
    in: traceback
    fallback: true
    match:
      - 'loaded state dict contains a parameter group that doesn''t match'
      - 'loaded state dict has a different number of parameter groups'
    advice: >-
      The set of trained parameters has changed since the checkpoint. Freeze the same layers as then, or load
      the weights alone and start a new optimizer.
    source: reproduced with PyTorch 2.13
    examples:
      - 'ValueError: loaded state dict has a different number of parameter groups'

  - name: pytorch-meta-tensor
    means: error
    in: traceback
    fallback: true
    match: 'Cannot copy out of meta tensor; no data!'
    advice: >-
      This tensor was created without memory and never loaded. Look for weights missing from the checkpoint, or
      a model that device_map offloaded and is now being moved.
    source: reproduced with PyTorch 2.13
    examples:
      - 'NotImplementedError: Cannot copy out of meta tensor; no data!'

  - name: pytorch-host-memory
    means: error
    in: traceback
    fallback: true
    match: 'DefaultCPUAllocator: (?:can''t allocate memory|not enough memory)'
    advice: >-
      This is host RAM, not the GPU's. If the size is absurd, look for a shape that was broadcast by mistake;
      otherwise ask for more memory or load less.
    source: reproduced with PyTorch 2.13
    examples:
      - 'RuntimeError: [enforce fail at alloc_cpu.cpp:90] err == 0. DefaultCPUAllocator: can''t allocate memory: you tried to allocate 4096 bytes.'

  - name: pytorch-sample-is-none
    means: error
    in: traceback
    fallback: true
    match: 'batch must contain tensors, .*found <class ''NoneType''>'
    advice: >-
      The dataset's __getitem__ returned None, or a sample with None in it, often for a file that it could not
      read.
    source: reproduced with PyTorch 2.13
    examples:
      - 'TypeError: default_collate: batch must contain tensors, numpy arrays, numbers, dicts or lists; found <class ''NoneType''>'

  - name: pytorch-wrapped-model
    means: error
    in: traceback
    fallback: true
    match: '''(?:Distributed)?DataParallel'' object has no attribute ''(?<name>\w+)'''
    advice: >-
      The wrapper does not pass on the model's own attributes. Use model.module.{name}.
    source: reproduced with PyTorch 2.13
    examples:
      - 'AttributeError: ''DistributedDataParallel'' object has no attribute ''generate'''

  - name: pytorch-no-gpu
    means: error
    in: traceback
    fallback: true
    match:
      - 'No CUDA GPUs are available'
      - 'Found no NVIDIA driver on your system'
      - 'ProcessGroupNCCL is only supported with GPUs, no GPUs found'
    advice: >-
      This process was given no GPU. Ask the scheduler for one (in Slurm, --gpus), start a container with --gpus
      or --nv, and check CUDA_VISIBLE_DEVICES.
    source: c10/cuda/CUDAFunctions.cpp in pytorch/pytorch, and sbatch(1)
    examples:
      - 'RuntimeError: No CUDA GPUs are available'
