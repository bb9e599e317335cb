# TensorFlow 0.x to 2.20, and the XLA runtime that it shares with JAX.
rules:
  # GPUs. The panel holds these facts, so the lines fold.
  - name: tensorflow-found-device
    means: noise
    tag: GPU setup
    match: '^Found device (?<gpu_index>\d+) with properties:(?: +(?:pciBusID: (?<gpu_bus>\S+) )?name: (?<gpu_name>.+?) (?:major|computeCapability): )?'
    continues:
      - '^name: (?<gpu_name>.+?) major: (?<gpu_major>\d+) minor: (?<gpu_minor>\d+)'
      - '^name: (?<gpu_name>[A-Z][\w ()/-]+)$'
      - '^major: (?<gpu_major>\d+) minor: (?<gpu_minor>\d+)'
      - '^pciBusID: (?<gpu_bus>\S+) name: (?<gpu_name>.+?) +(?:computeCapability: (?<gpu_capability>[\d.]+)|ROCm AMD)'
      - '^pciBusID:? (?<gpu_bus>\S+)$'
      - '^(?:totalMemory|Total memory): (?<gpu_memory>[\d.]+[GM]iB)'
      - '^coreClock: .* deviceMemorySize: (?<gpu_memory>[\d.]+[GM]iB)'
      - '^(?:Free memory: |AMDGPU ISA: |memoryClockRate )'
    at-most: 6
    sets: gpu-found
    examples:
      - |
        2019-04-02 09:10:11.120034: I tensorflow/core/common_runtime/gpu/gpu_device.cc:1433] Found device 0 with properties:
        name: Tesla P100-PCIE-16GB major: 6 minor: 0 memoryClockRate(GHz): 1.3285
        pciBusID: 0000:3b:00.0
        totalMemory: 15.90GiB freeMemory: 15.61GiB
      - |
        2020-10-02 09:10:11.120034: I tensorflow/core/common_runtime/gpu/gpu_device.cc:1716] Found device 1 with properties:
        pciBusID: 0000:5e:00.0 name: GeForce RTX 2080 Ti computeCapability: 7.5
        coreClock: 1.545GHz coreCount: 68 deviceMemorySize: 10.76GiB deviceMemoryBandwidth: 573.69GiB/s
      - |
        I tensorflow/core/common_runtime/gpu/gpu_init.cc:102] Found device 0 with properties:
        name: Tesla K40m
        major: 3 minor: 5 memoryClockRate (GHz) 0.745
        pciBusID 0000:05:00.0
        Total memory: 11.17GiB
        Free memory: 11.10GiB

  - name: tensorflow-created-device
    means: noise
    tag: GPU setup
    match: '^Creat(?:ed|ing) (?:TensorFlow )?device \(?/\S+(?: with (?<gpu_usable>\d+ MB) memory[):]?)? +(?:-|‑)> (?:physical GPU )?\(?device: (?<gpu_index>\d+), name: (?<gpu_name>[^,]+), pci bus id: (?<gpu_bus>[\da-fA-F:.]+)(?:, compute capability: (?<gpu_capability>[\d.]+))?'
    until: 'pci bus id: [\da-fA-F:.]+(?:, compute capability: [\d.]+a?)?\)?'
    sets: [gpu-found, gpu-used]
    examples:
      - 'I0000 00:00:1730000000.100200    4100 gpu_device.cc:2022] Created device /job:localhost/replica:0/task:0/device:GPU:0 with 20763 MB memory:  -> device: 0, name: NVIDIA L4, pci bus id: 0000:00:03.0, compute capability: 8.9'
      - 'Created TensorFlow device (/device:GPU:1 with 10300 MB memory) -> physical GPU (device: 1, name: GeForce GTX 1080 Ti, pci bus id: 0000:82:00.0, compute capability: 6.1)'
      - 'Creating TensorFlow device (/gpu:0) -> (device: 0, name: Tesla K40m, pci bus id: 0000:05:00.0)'

  - name: tensorflow-executor-device
    means: noise
    tag: XLA
    match: '^StreamExecutor device [(\[](?<gpu_index>\d+)[)\]]: (?<gpu_name>[^,]+), (?:Compute Capability (?<gpu_capability>[\d.]+)|AMDGPU ISA)'
    sets: gpu-found
    examples:
      - '2021-02-03 04:05:06.000700: I tensorflow/compiler/xla/service/service.cc:176]   StreamExecutor device (0): Tesla P4, Compute Capability 6.1'

  - name: tensorflow-device-mapping
    means: noise
    tag: GPU setup
    match: '^/job:\S+(?:GPU|gpu):\d+ -> device: (?<gpu_index>\d+), name: (?<gpu_name>[^,]+), pci bus id: (?<gpu_bus>[\da-fA-F:.]+)'
    sets: [gpu-found, gpu-used]
    examples:
      - '/job:localhost/replica:0/task:0/device:GPU:0 -> device: 0, name: Tesla P4, pci bus id: 0000:00:04.0, compute capability: 6.1'

  - name: tensorflow-device-list
    means: keep
    match: 'physical_device_desc: "device: (?<gpu_index>\d+), name: (?<gpu_name>[^,]+), pci bus id: (?<gpu_bus>[\da-fA-F:.]+)'
    sets: [gpu-found, gpu-used]
    examples:
      - 'physical_device_desc: "device: 0, name: Tesla P4, pci bus id: 0000:00:04.0, compute capability: 6.1"'

  - name: tensorflow-visible-devices
    means: noise
    tag: GPU setup
    match: '^Adding visible gpu devices: '
    until: 'devices: \d+(?:, \d+)*'
    examples:
      - 'Adding visible gpu devices: 0, 1'

  - name: tensorflow-gpu-setup
    means: noise
    tag: GPU setup
    match:
      - '^Device (?:interconnect StreamExecutor with strength|peer to peer matrix|mapping:(?: no known devices\.)?$)'
      - '^DMA: [\d ]+$'
      - '^(?:Peer access not supported between|cannot enable peer access from) device ordinal'
      - '^creating context when one is currently active'
      - '^Overriding (?:orig_value|allow_growth) setting because'
      - '^Using CUDA malloc Async allocator for GPU'
      - '^Allocating [\d.]+[GM]iB bytes\.$'
      - '^GPU \d+ memory begins at 0x'
      - '^Number of eligible GPUs \(core count'
      - '^/job:\S+ -> device: XLA_[CG]PU device'
      - '^Ignore above cudart dlerror if you do not have a GPU'
      - '^Could not find cuda drivers on your machine, GPU will not be used'
      - '^(?:Metal device set to: |Created TensorFlow device .* -> physical PluggableDevice|Plugin optimizer for device_type GPU is enabled)'
      - '^(?:systemMemory|maxCacheSize): [\d.]+ GB$'
    examples:
      - 'Device interconnect StreamExecutor with strength 1 edge matrix:'
      - 'I tensorflow/core/common_runtime/gpu/gpu_init.cc:126] DMA: 0 1'
      - 'Could not find cuda drivers on your machine, GPU will not be used.'

  - name: tensorflow-peer-matrix
    means: noise
    tag: GPU setup
    match: '^(?:[\d ]*|\d+: +[YN ]+)$'
    header: 'gpu_device\.cc|gpu_init\.cc'
    examples:
      - '2019-04-02 09:10:12.000100: I tensorflow/core/common_runtime/gpu/gpu_device.cc:990]      0 1'
      - '2019-04-02 09:10:12.000200: I tensorflow/core/common_runtime/gpu/gpu_device.cc:1003] 0:   N Y'
    counterexamples:
      - '0 1 2 3'

  - name: tensorflow-numa
    means: noise
    tag: NUMA
    match: '^successful NUMA node read from SysFS had negative value'
    until: 'NUMA node zero(?:\. See more at \S+)?'
    examples:
      - 'successful NUMA node read from SysFS had negative value (-1), but there must be at least one NUMA node, so returning NUMA node zero'

  - name: tensorflow-numa-unknown
    means: noise
    tag: NUMA
    match:
      - '^could not open file to read NUMA node'
      - '^Could not identify NUMA node of '
      - '^(?:ARM64|OS X|ARMV7) does not support NUMA'
      - '^Your kernel may have been built without NUMA support'
    examples:
      - 'could not open file to read NUMA node: /sys/bus/pci/devices/0000:2b:00.0/numa_node'
      - 'Your kernel may have been built without NUMA support.'

  # Libraries. A missing optional one is noise; a missing CUDA library is the diagnosis.
  - name: tensorflow-library-loaded
    means: noise
    tag: libraries
    match: '^[Ss]uccessfully opened (?:dynamic|CUDA) library (?<library_loaded>\S+)'
    until: 'library \S+(?: locally)?'
    examples:
      - 'Successfully opened dynamic library libcublas.so.11'
      - 'I tensorflow/stream_executor/dso_loader.cc:108] successfully opened CUDA library libcurand.so.7.5 locally'

  - name: tensorflow-tensorrt
    means: noise
    tag: TensorRT
    starts: process
    match:
      - '^(?:Could not load dynamic|Could not dlopen) library ''(?:lib)?nvinfer'
      - '^(?:TF-TRT Warning: )?(?:Cannot dlopen some TensorRT libraries|Could not find TensorRT)'
    examples:
      - 'Could not load dynamic library ''libnvinfer_plugin.so.7''; dlerror: libnvinfer_plugin.so.7: cannot open shared object file: No such file or directory'
      - 'TF-TRT Warning: Could not find TensorRT'

  - name: tensorflow-profiler
    means: noise
    tag: profiler
    match:
      - '^Could not load dynamic library ''(?:lib)?cupti'
      - '^(?:Profiler session (?:initializing|started|tear down|collecting data)|Profiler found \d+ GPUs)'
      - '^(?:CUPTI activity buffer flushed|GpuTracer has collected \d+|Collecting \d+ kernel records)'
      - '^(?:function cupti_interface_->|cupti[A-Z]\w+: (?:error \d+: CUPTI_ERROR|ignored due to)|CuptiErrorManager is disabling)'
      - '^Dumped (?:gzipped )?tool data for '
      - '^Creating directory: \S+plugins[/\\]profile'
      - '^Collecting XSpace to repository'
    examples:
      - 'Profiler session tear down.'
      - 'Dumped tool data for kernel_stats.pb to logs/train/plugins/profile/run1/box.kernel_stats.pb'

  - name: tensorflow-library-missing
    means: warning
    match:
      - '^(?:Could not load dynamic|Could not dlopen) library ''[^'']+''; dlerror: (?<library_missing>[\w.+-]+)(?:: cannot open| not found)'
      - '^(?:Could not load dynamic|Could not dlopen) library ''(?<library_missing>[^'']+)'''
      - '^Couldn''t open CUDA library (?<library_missing>\S+?)\.?(?: |$)'
    examples:
      - 'Could not load dynamic library ''libcudnn.so.8''; dlerror: libcudnn.so.8: cannot open shared object file: No such file or directory'
      - 'Couldn''t open CUDA library libcudnn.so.5. LD_LIBRARY_PATH: /opt/cuda/lib64'

  - name: tensorflow-cudnn-version
    means: noise
    tag: libraries
    match: '^Loaded cuDNN version (?<version_of_cuDNN>\d+)'
    until: 'version \d+'
    sets: gpu-used
    examples:
      - 'Loaded cuDNN version 90300'

  - name: tensorflow-registered-twice
    means: noise
    tag: plugins
    starts: process
    match:
      - '^Unable to register (?:cu|roc)\w+ factory: Attempting to register'
      - '^computation placer already registered'
    examples:
      - 'E0000 00:00:1730000000.100200    4100 cuda_fft.cc:477] Unable to register cuFFT factory: Attempting to register factory for plugin cuFFT when one has already been registered'
      - 'W0000 00:00:1730000000.100300    4100 computation_placer.cc:177] computation placer already registered. Please check linkage and avoid linking the same target more than once.'

  # Running on the CPU after all. TensorFlow only looks for these libraries once it has seen a GPU.
  - name: tensorflow-gpus-skipped
    means: warning
    match: '^Cannot dlopen some GPU libraries'
    continues: '^Skipping registering GPU devices'
    alert: cpu-fallback
    text:
      - >-
        TensorFlow found a GPU but runs on the CPU, as it could not load {missing}. Install that exact
        version, or add its folder to LD_LIBRARY_PATH.
      - >-
        TensorFlow found a GPU but runs on the CPU, as a CUDA library did not load. Run with
        TF_CPP_MAX_VLOG_LEVEL=3 to see which.
    unless: gpu-used
    examples:
      - |
        Cannot dlopen some GPU libraries. Please make sure the missing libraries mentioned above are installed properly if you would like to use GPU.
        Skipping registering GPU devices...

  - name: tensorflow-gpu-ignored
    means: warning
    match: '^Ignoring (?:visible )?gpu device \(device: (?<gpu_index>\d+), name: (?<gpu_name>[^,]+), pci bus id: (?<gpu_bus>[\da-fA-F:.]+)'
    alert: cpu-fallback
    text: >-
      TensorFlow runs on the CPU: this build does not accept the {gpu_name}.
    unless: gpu-used
    examples:
      - 'Ignoring visible gpu device (device: 0, name: Quadro K2000, pci bus id: 0000:03:00.0, compute capability: 3.0) with Cuda compute capability 3.0. The minimum required Cuda capability is 3.5.'

  - name: tensorflow-driver-broken
    means: warning
    match: 'failed call to cuInit: (?:INTERNAL: CUDA error: Failed call to cuInit: )?(?<code>CUDA_ERROR_(?:UNKNOWN|SYSTEM_DRIVER_MISMATCH|COMPAT_NOT_SUPPORTED_ON_DEVICE|SYSTEM_NOT_READY))'
    alert: cpu-fallback
    text: >-
      TensorFlow runs on the CPU: the NVIDIA driver is installed but did not start ({code}). Check that
      nvidia-smi works.
    unless: gpu-used
    examples:
      - 'failed call to cuInit: CUDA_ERROR_SYSTEM_DRIVER_MISMATCH: system has unsupported display driver / cuda driver combination'

  - name: tensorflow-driver-mismatch
    means: warning
    match: '^kernel version (?<kernel>[\d.]+) does not match DSO version (?<library>[\d.]+)'
    alert: cpu-fallback
    text: >-
      TensorFlow runs on the CPU: the loaded NVIDIA kernel module is {kernel}, but libcuda is {library}. After
      a driver update, reboot.
    unless: gpu-used
    examples:
      - 'kernel version 470.57.2 does not match DSO version 470.82.0 -- cannot find working devices in this configuration'

  - name: tensorflow-no-device
    means: warning
    match: 'failed call to cuInit: '
    alert: cpu-fallback
    text: >-
      The machine has a GPU, but TensorFlow could not open it and runs on the CPU. Check CUDA_VISIBLE_DEVICES.
    requires: gpu-found
    unless: [gpu-used, gpu-hidden]
    examples:
      - 'failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected'

  - name: tensorflow-driver-loaded
    means: noise
    tag: GPU setup
    match: '^kernel reported version is: \d'
    sets: gpu-found
    examples:
      - 'kernel reported version is: 550.54.15'

  - name: tensorflow-gpus-hidden
    means: noise
    tag: GPU setup
    match: '^CUDA_VISIBLE_DEVICES is set to .* this hides all GPUs'
    sets: gpu-hidden
    examples:
      - 'CUDA_VISIBLE_DEVICES is set to -1 - this hides all GPUs from CUDA'

  - name: tensorflow-driver-diagnostics
    means: noise
    tag: GPU setup
    match: '^(?:retrieving CUDA diagnostic|hostname: |libcuda reported version|kernel reported version|kernel version seems to match|kernel driver does not appear|no NVIDIA GPU device is present|driver version file contents|verbose logging is disabled|env: CUDA_VISIBLE|CUDA_VISIBLE_DEVICES is set to)'
    header: 'cuda_diagnostics\.cc'
    continues: '^(?:GCC version: |"""$)'
    examples:
      - '2021-02-03 04:05:06.000700: I tensorflow/stream_executor/cuda/cuda_diagnostics.cc:176] hostname: box7'
    counterexamples:
      - 'hostname: box7'

  # Start-up and compilation chatter.
  - name: tensorflow-cpu-features
    means: noise
    tag: CPU
    starts: process
    match:
      - '^This TensorFlow binary is optimized (?:with|to use)'
      - '^To enable (?:them in (?:other|non-MKL-DNN) operations|the following instructions: .* in other operations), rebuild TensorFlow'
    until: 'appropriate compiler flags\.'
    examples:
      - 'This TensorFlow binary is optimized to use available CPU instructions in performance-critical operations.'
      - 'To enable the following instructions: AVX2 FMA, in other operations, rebuild TensorFlow with the appropriate compiler flags.'

  # Older versions say these once, when the first session starts.
  - name: tensorflow-cpu-probed
    means: noise
    tag: CPU
    starts: process
    match:
      - '^Your CPU supports instructions that this TensorFlow binary'
      - '^The TensorFlow library wasn''t compiled to use \S+ instructions'
      - '^CPU Frequency: \d+ Hz'
    examples:
      - 'Your CPU supports instructions that this TensorFlow binary was not compiled to use: AVX512F'
      - 'CPU Frequency: 2600000000 Hz'

  - name: tensorflow-cpu
    means: noise
    tag: CPU
    match:
      - '^(?:Failed to get CPU frequency|Failed to find bogomips)'
      - '^Creating new thread pool with default inter op setting'
      - '^(?:Local device intra|Direct session inter) op parallelism threads'
      - '^OMP: Info #\d+: '
    examples:
      - 'Creating new thread pool with default inter op setting: 2.'

  - name: tensorflow-onednn
    means: noise
    tag: CPU
    starts: process
    match: '^oneDNN custom operations are on'
    until: 'TF_ENABLE_ONEDNN_OPTS=0`\.'
    examples:
      - 'oneDNN custom operations are on. You may see slightly different numerical results due to floating-point round-off errors from different computation orders.'

  - name: tensorflow-absl
    means: noise
    tag: logging
    match:
      - '^(?:WARNING: )?All log messages before absl::InitializeLog\(\)'
      - '^(?:WARNING: )?Logging before (?:flag parsing goes|InitGoogleLogging\(\) is written) to'
    examples:
      - 'WARNING: All log messages before absl::InitializeLog() is called are written to STDERR'

  - name: tensorflow-logged-once
    means: noise
    tag: XLA
    match:
      - '^Compiled cluster using XLA!'
      - '^TensorFloat-32 will be used for the matrix multiplication'
    until: 'lifetime of the process\.|only be logged once\.'
    examples:
      - 'Compiled cluster using XLA!  This line is logged at most once for the lifetime of the process.'

  - name: tensorflow-mlir
    means: noise
    tag: XLA
    match:
      - '^None of the MLIR [Oo]ptimization [Pp]asses are enabled'
      - '^MLIR V1 optimization pass is not enabled'
      - '^disabling MLIR crash reproducer'
    until: '\(registered \d+(?: passes)?\)|is not enabled|` to enable\.'
    examples:
      - 'None of the MLIR Optimization Passes are enabled (registered 2)'

  - name: tensorflow-xla
    means: noise
    tag: XLA
    match:
      - '^XLA service 0x\w+ (?:initialized for|executing computations on) platform'
      - '^StreamExecutor device [(\[]\d+[)\]]: (?:Host|<undefined>|Interpreter)'
      - '^Not creating XLA devices, tf_xla_enable_xla_devices'
      - '^\(One-time warning\): Not using XLA:CPU'
      - '^platform (?:Host|CUDA) present with \d+ visible devices'
      - '^ptxas warning : Registers are spilled'
      - '^''\+ptx\d+'' is not a recognized feature for this target'
      - '^(?:Skipping the delay kernel|Delay kernel timed out)'
      - '^(?:Trying algorithm eng\d+.* is taking a while|The operation took [\d.hm]+s$)'
      - '^(?:Omitted potentially buggy algorithm|Compiling \d+ configs for \d+ fusions|All configs were filtered out because none)'
      - '^Ignoring Assert operator '
      - '^Warning: Using tf\.random\.\w+ with XLA compilation will ignore seeds'
      - '^Start cannot spawn child process: '
      - '^The NVIDIA driver''s CUDA version is [\d.]+ which is older than the (?:ptxas|PTX compiler)'
      - '^(?:Using BFC allocator\.|XLA backend (?:allocating|will use up to) \d+ bytes|TfrtCpuClient created)'
      - '^None of the algorithms provided by cuDNN (?:frontend )?heuristics worked'
      - '^Constant folding an instruction is taking > '
      - '^(?:This isn''t necessarily a bug; constant-folding is|If you''d like to file a bug, run with envvar XLA_FLAGS)'
    examples:
      - 'XLA service 0x55d0c0ffee00 initialized for platform CUDA (this does not guarantee that XLA will be used). Devices:'
      - '''+ptx85'' is not a recognized feature for this target (ignoring feature)'
      - 'Trying algorithm eng0{} for conv (f32[8,16,3,3]{3,2,1,0}, u8[0]{0}) custom-call() is taking a while...'

  - name: tensorflow-ptxas-missing
    means: noise
    tag: XLA
    match:
      - '^(?:Internal|INTERNAL|Unimplemented|UNIMPLEMENTED): (?:Invoking ptxas|Invoking GPU asm compilation|ptxas exited with non-zero|\S*ptxas ptxas too old)'
      - '^Couldn''t (?:get ptxas version|invoke ptxas)'
      - '^(?:Relying on driver to perform ptx compilation|Modify \$PATH to customize ptxas location|This message will be only logged once)'
      - '^(?:Call to CreateProcess failed\. Error code: 2|SubProcess ended with return code: )'
      - '^(?:\*\*\* WARNING \*\*\* )?You are using ptxas [\d.x]+, '
      - '^(?:You may not need to update to CUDA|You do not need to update to CUDA|Falling back to the CUDA driver for PTX compilation|Used ptxas at \S+$)'
      - '^(?:Internal|INTERNAL|Not found|NOT_FOUND): (?:Failed to launch ptxas|\S*bin/ptxas not found)'
    examples:
      - 'Relying on driver to perform ptx compilation.'
      - '*** WARNING *** You are using ptxas 10.1.243, which is older than 11.1.'

  - name: tensorflow-graph-optimizer
    means: noise
    tag: graph optimizer
    match:
      - '^(?:layout failed|remapper failed|model_pruner failed|\w+_optimizer failed|implementation_selector failed|constant folding failed): '
      - '^Optimization results for grappler item'
      - '^(?:function_optimizer|constant[_ ]folding|layout|dependency_optimizer|debug_stripper|model_pruner|arithmetic_optimizer|remapper): (?:Graph size after|function_optimizer did nothing)'
      - '^Error in PredictCost\(\) for the op'
      - '^Skipping loop optimization for Merge node'
      - '^Converted \d+/\d+ nodes to float16 precision'
      - '^(?:Running auto_mixed_precision graph optimizer|No (?:white|allow)list ops found)'
    examples:
      - 'layout failed: INVALID_ARGUMENT: Size of values 0 does not match size of permutation 4 @ fanin shape innet/dropout/SelectV2-2-TransposeNHWCToNCHW-LayoutOptimizer'

  - name: tensorflow-autograph
    means: noise
    tag: AutoGraph
    match: '^(?:WARNING: )?(?:AutoGraph could not transform |Entity <.* could not be transformed and will be executed as-is)'
    continues: '^(?:Please report this to the (?:TensorFlow|Auto[gG]{1,2}raph) team|Cause: |To silence this warning, decorate the function)'
    examples:
      - |
        WARNING:tensorflow:AutoGraph could not transform <function step at 0x7f00aa> and will run it as-is.
        Cause: mangled names are not yet supported
        To silence this warning, decorate the function with @tf.autograph.experimental.do_not_convert

  - name: tensorflow-session
    means: noise
    tag: session
    match:
      - '^(?:Done running|Running) local_init_op\.'
      - '^(?:Graph was finalized|(?:Done calling|Calling) model_fn|Create CheckpointSaverHook|Starting Queues|Starting standard services|Starting queue runners)\.'
      - '^Calling checkpoint listeners (?:before|after) saving'
      - '^(?:Using config: \{''_model_dir''|Not using Distribute Coordinator|Running training and evaluation locally|Start train and evaluate loop|Saver not created because there are no variables|Scale of 0 disables regularizer|Summary name .* is illegal; using )'
      - '^(?:Reduce to /job:\S+ then broadcast to|(?:Collective )?(?:batch_all_reduce|all_reduce tensors): \d+ all)'
      - '^_\d+_\S+: Skipping cancelled (?:en|de)queue attempt'
      - '^PoolAllocator: After \d+ get requests'
      - '^Raising pool_size_limit_ from '
      - '^(?:Using default config\.$|_TPUContext: eval_on_tpu|eval_on_tpu ignored because use_tpu|Estimator''s model_fn .* includes params argument)'
      - '^(?:Initialize GrpcChannelCache for job|Start master session \w+ with config|depth of additional conv before box predictor)'
      - 'is not in all_model_checkpoint_paths\. Manually adding it'
      - '^Enabling (?:eager execution|v\d tensorshape|resource variables|tensor equality|control flow v\d)$'
      - '^(?:Converting sparse IndexedSlices.* to a dense Tensor|Large dropout rate: [\d.]+ \(>|Using a while_loop for converting )'
      - '^(?:Maybe overwriting \w+: |Forced number of epochs for all eval validations|Expected number of evaluation epochs is \d, but instead|Ignoring config override key: )'
      - '^(?:num_readers has been reduced to \d+ to match|Recording summary at step \d|Starting Session\.$)'
    examples:
      - 'INFO:tensorflow:Running local_init_op.'
      - '_2_batch/fifo_queue: Skipping cancelled enqueue attempt with queue not closed'
      - 'Converting sparse IndexedSlices to a dense Tensor of unknown shape.'
      - 'INFO:tensorflow:Maybe overwriting use_bfloat16: False'

  - name: tensorflow-input-pipeline
    means: noise
    tag: tf.data
    match:
      - '^Local rendezvous is aborting with status: (?:OUT_OF_RANGE: End of sequence|CANCELLED)'
      - '^Local rendezvous (?:recv|send) item cancelled'
      - 'BaseCollectiveExecutor::StartAbort (?:Out of range|OUT_OF_RANGE): End of sequence'
      - 'Executor start aborting \(this does not indicate an error and you can ignore this message\): (?:INVALID_ARGUMENT: You must feed a value for placeholder|OUT_OF_RANGE)'
      - 'Filling up shuffle buffer \(this may take a while\)'
      - '^Shuffle buffer filled'
      - '^(?:AUTO sharding policy will apply DATA|In AUTO-mode, and switching to DATA-based|The `assert_cardinality` transformation is currently not handled)'
      - '^The default buffer size is \d+, which is overridden'
      - '^Error occurred when finalizing GeneratorDataset iterator: '
      - '^Optimization loop failed: (?:CANCELLED|Cancelled)'
      - '^(?:OP_REQUIRES failed at \S+ : )?(?:Out of range|OUT_OF_RANGE): End of sequence'
      - '^The calling iterator did not fully read the dataset being cached'
    continues: '^(?:\[\[.*\]\]|(?:op|input|key|type|name|s|i|b|size|type_id): \S+|(?:attr|value|list|shape|dim|args|experimental_type) \{|\})$'
    at-most: 400
    examples:
      - |
        Local rendezvous is aborting with status: OUT_OF_RANGE: End of sequence
        [[{{node IteratorGetNext}}]]
      - 'OP_REQUIRES failed at iterator_ops.cc:900 : Out of range: End of sequence'
    counterexamples:
      - 'Executor start aborting (this does not indicate an error and you can ignore this message): INTERNAL: libdevice not found at ./libdevice.10.bc'

  - name: tensorflow-type-inference
    means: noise
    tag: graph optimizer
    match: '^Type inference failed\. This indicates an invalid graph that escaped type checking'
    continues: '^(?:type_id: TFT_\w+|args \{|\}|is neither a subtype nor a supertype.*|(?:for Tuple type infernce function \d+|while inferring type of node .*))$'
    examples:
      - |
        Type inference failed. This indicates an invalid graph that escaped type checking. Error message: INVALID_ARGUMENT: expected compatible input types, but input 1:
        type_id: TFT_OPTIONAL

  - name: tensorflow-datasets
    means: noise
    tag: dataset cache
    match:
      - '^(?:Load dataset info|Load pre-computed [Dd]ataset[Ii]nfo|Constructing tf\.data\.Dataset |Creating a tf\.data\.Dataset reading |Fields? info\.\S+ from disk and from code do not match)'
      - '^All attempts to get a Google authentication bearer token failed'
    examples:
      - 'INFO:absl:Load dataset info from /cache/mnist/3.0.1'

  - name: tensorflow-io-plugins
    means: noise
    tag: plugins
    match: '^(?:unable to load libtensorflow_io_plugins|file system plugins are not loaded: )'
    continues: '^caused by: \['
    examples:
      - |
        unable to load libtensorflow_io_plugins.so: unable to open file: libtensorflow_io_plugins.so
        caused by: ['libtensorflow_io_plugins.so: undefined symbol: _ZN3tsl']

  - name: tensorflow-saved-model
    means: noise
    tag: SavedModel
    match:
      - '^(?:Reading SavedModel (?:from|debug info)|Reading meta graph with tags|Restoring SavedModel bundle|Running initialization op on SavedModel|SavedModel load for tags .* Status: success)'
      - '^Found untraced functions such as '
      - '^Sets are not currently considered sequences'
      - '^(?:Assets written to: |No assets to (?:save|write)\.|Assets added to graph\.|Signatures (?:INCLUDED|EXCLUDED) )'
      - '^Function `[^`]+` contains input name\(s\) '
      - '^(?:Fingerprint not found\. Saved model loading|Importing a function \(\S+\) with ops with (?:unsaved )?custom gradients|Skipping full serialization of Keras)'
      - 'has the same name ''\w+'' as a built-in Keras object'
    examples:
      - 'Reading meta graph with tags { serve }'
      - 'INFO:tensorflow:Assets written to: export/1/assets'

  - name: tensorflow-lite
    means: noise
    tag: TF Lite
    match:
      - '^Ignored (?:output_format|drop_control_dependency|change_concat_input_ranges)\.'
      - '^(?:INFO: )?Created TensorFlow Lite XNNPACK delegate'
      - '^fully_quantize: \d, inference_type'
      - '^Summary on the non-converted ops:'
      - '^Estimated count of arithmetic ops: '
    continues: '^(?:-{10,}$|\* (?:Accepted dialects|Non-Converted Ops|\d+ \w+ ops)|- \w+\.\w+: +\d+ occurrences|\((?:[a-z_]+\d+: \d+(?:, )?)+\)$)'
    examples:
      - |
        Summary on the non-converted ops:
        ---------------------------------
         * Accepted dialects: tfl, builtin, func
        - arith.constant:    8 occurrences  (f32: 8)

  # Deprecations. The line after "Instructions for updating:" is free text, and always the library's.
  - name: tensorflow-deprecated
    means: noise
    tag: deprecation
    match:
      - '^From \S.*(?: is deprecated(?: and will be removed|\. Please use)|: The name \S+ is deprecated)'
      - '^Deprecation warnings have been disabled\. Set TF_ENABLE'
    examples:
      - 'WARNING:tensorflow:From net.py:8: The name tf.Session is deprecated. Please use tf.compat.v1.Session instead.'

  - name: tensorflow-instructions
    means: noise
    tag: deprecation
    match: '^Instructions for updating:$'
    continues: '^(?!Traceback|Epoch )\S'
    at-most: 1
    examples:
      - |
        Instructions for updating:
        Colocations handled automatically by placer.

  - name: tensorflow-instructions-tail
    means: noise
    tag: deprecation
    match:
      - '^(?:Future major versions of TensorFlow will allow|into the labels input on backprop|See (?:`|@\{)?tf\.nn\.softmax_cross_entropy_with_logits_v2)'
      - '^(?:options available in V2\.$|- tf\.(?:py|numpy)_function (?:takes|maintains))'
      - '^The TensorFlow contrib module will not be included in TensorFlow 2\.0'
      - '^`tf\.data\.TFRecordDataset\(path\)`$'
      - '^results = tf\.(?:nest\.map_structure\(tf\.stop_gradient, tf\.)?(?:map_fn\(fn, elems|while_loop\(c, b, vars)'
    continues:
      - '^(?:For more information, please see:$|\* https://github\.com/tensorflow/|If you depend on functionality not listed there)'
      - '^(?:tensors instead of numpy arrays|an ndarray \(just call|means `tf\.py_function`s|being differentiable using a gradient|\(it is not differentiable|stateful argument making)'
      - '^Use:$'
    examples:
      - |
        The TensorFlow contrib module will not be included in TensorFlow 2.0.
        For more information, please see:
          * https://github.com/tensorflow/addons
        If you depend on functionality not listed there, please file an issue.

  - name: tensorflow-addons-retired
    means: noise
    tag: deprecation
    match:
      - '^TensorFlow Addons \(TFA\) has ended development'
      - '^Tensorflow Addons supports using Python ops for all'
    continues:
      - '^(?:TFA has entered a minimal|Please modify downstream libraries|For more information see: https://github\.com/tensorflow/addons)'
      - '^(?:The versions of TensorFlow you are currently using|Some things might work, some things|If you were to encounter a bug, do not|If you want to make sure you''re using a tested|You can find the compatibility matrix|https://github\.com/tensorflow/addons$)'
    examples:
      - |
        TensorFlow Addons (TFA) has ended development and introduction of new features.
        TFA has entered a minimal maintenance and release mode until a planned end of life in May 2024.

  # Memory. The allocator's dump folds; the line that announces it stays.
  - name: tensorflow-memory-hint
    means: noise
    tag: allocator
    match:
      - '^Allocator \(\w+\) ran out of memory .* The caller indicates that this is not a failure'
      - '^Ran out of memory trying to allocate .* The caller indicates that this is not a failure'
      - '^Garbage collection: deallocate free memory regions'
      - '^Allocation of \d+ exceeds 10% of (?:free )?system memory'
    examples:
      - 'Allocation of 480000000 exceeds 10% of free system memory.'

  - name: tensorflow-allocator-exhausted
    means: warning
    match: '^Allocator \(\w+\) ran out of memory trying to allocate'
    continues: '^(?:If the cause is memory fragmentation maybe|Current allocation summary follows)'
    examples:
      - |
        Allocator (GPU_0_bfc) ran out of memory trying to allocate 1.20GiB (rounded to 1288490240)requested by op Conv2D
        Current allocation summary follows.

  - name: tensorflow-allocator-dump
    means: noise
    tag: allocator dump
    match: '^(?:Bin \(\d+\):|Bin for |BFCAllocator dump|Next region of size|(?:InUse|Free|Chunk) +at |Size: |Summary of in-use Chunks|\d+ Chunks of size|Sum Total of in-use|[Tt]otal_region_allocated_bytes|Total (?:bytes|size) in pool|Stats:|[*_x]{20,})'
    header: 'bfc_allocator\.cc'
    continues: '^(?:Limit|InUse|MaxInUse|NumAllocs|MaxAllocSize|Reserved|PeakReserved|LargestFreeBlock): +[\d.]+\w*$'
    examples:
      - '2021-02-03 04:05:06.000700: I tensorflow/core/common_runtime/bfc_allocator.cc:1046] InUse at 7f1100000000 of size 1280 next 1'
      - |
        2021-02-03 04:05:06.000800: I tensorflow/core/common_runtime/bfc_allocator.cc:1066] Stats:
        Limit:                      4200000000
        InUse:                      4100000000

  # Signs of trouble that the exception repeats, or that the run survives.
  - name: tensorflow-op-failed
    means: warning
    match:
      - '^(?:OP_REQUIRES failed at |Local rendezvous is aborting with status: |BaseCollectiveExecutor::StartAbort )'
      - 'Executor start aborting \(this does not indicate an error'
    continues: '^\[\[.*\]\]'
    examples:
      - |
        OP_REQUIRES failed at gather_op.cc:161 : INVALID_ARGUMENT: indices[3] = 90 is not in [0, 64)
        [[{{node embed/Gather}}]]

  - name: tensorflow-coordinator-report
    means: warning
    match: '^Error reported to Coordinator: '
    continues: '^(?:\(\d+\) [A-Z][A-Za-z_ ]+: |\[\[.*\]\]|Hint: If you want to see a list|\d+ (?:successful operations|derived errors ignored))'
    examples:
      - |
        INFO:tensorflow:Error reported to Coordinator: <class 'tensorflow.python.framework.errors_impl.NotFoundError'>, 2 root error(s) found.
        (0) Not found: data/a.tfrecord; No such file or directory
        0 successful operations.

  - name: tensorflow-unused-optimizer-state
    means: noise
    tag: checkpointing
    match: '^(?:Unresolved object in checkpoint|Value in checkpoint could not be found in the restored object): \(root\)\.optimizer'
    examples:
      - 'WARNING:tensorflow:Unresolved object in checkpoint: (root).optimizer.beta_1'
    counterexamples:
      - 'WARNING:tensorflow:Unresolved object in checkpoint: (root).layer_with_weights-0.kernel'

  - name: tensorflow-handle-failed
    means: warning
    match: '^(?:failed to create cublas handle|failed to run cuBLAS routine|failed to allocate [\d.]+[KMG]\w* \(\d+ bytes\) from device)'
    examples:
      - 'failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED'

  - name: tensorflow-cudnn-handle-failed
    means: clue
    match: '^[Cc]ould not create cudnn handle'
    explains: '^Segmentation fault'
    examples:
      - 'Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR'

  - name: tensorflow-event-failed
    means: clue
    match: '^Error polling for event status: '
    explains: 'Unexpected Event status'
    examples:
      - 'Error polling for event status: failed to query event: CUDA_ERROR_LAUNCH_FAILED'

  - name: tensorflow-libdevice-search
    means: warning
    match: '^Can''t find libdevice directory '
    continues: '^(?:Searched for CUDA in the following|You can choose the search directory|\.$|\S*(?:cuda|nvcc|CUDA)\S*$)'
    examples:
      - |
        Can't find libdevice directory ${CUDA_DIR}/nvvm/libdevice. This may result in compilation or runtime failures.
        Searched for CUDA in the following directories:
          ./cuda_sdk_lib
          .

  - name: tensorflow-benchmark-nan
    means: text
    match: '\(jitter = [\d.]+\)\s+(?:nan|inf)\b'
    alert: nan
    text: >-
      The benchmark's loss is not finite.
    examples:
      - '20 images/sec: 310.2 +/- 1.1 (jitter = 2.0) nan'
    counterexamples:
      - '20 images/sec: 310.2 +/- 1.1 (jitter = 2.0) 7.912'

  - name: tensorflow-diverged
    means: warning
    match: '^Model diverged with loss = NaN'
    alert: nan
    text: >-
      The loss became NaN.
    examples:
      - 'ERROR:tensorflow:Model diverged with loss = NaN.'

  # The parts of an exception's message.
  - name: tensorflow-graph-error
    means: error
    in: traceback
    vague: true
    match:
      - 'Graph execution error:$'
      - '\d root error\(s\) found\.$'
      - 'Error: +in (?:user|converted) code:$'
    examples:
      - 'tensorflow.python.framework.errors_impl.UnknownError: Graph execution error:'
      - 'tensorflow.python.framework.errors_impl.InternalError: 2 root error(s) found.'

  # Python code that an op called, such as a generator. Its own traceback follows.
  - name: tensorflow-callback-error
    means: error
    in: traceback
    vague: true
    match: '(?:errors_impl\.(?:Unknown|InvalidArgument)Error|^\(\d\) (?i:unknown|invalid.argument)): +(?:\{\{.*\}\} )?[A-Z]\w+Error: '
    examples:
      - 'tensorflow.python.framework.errors_impl.UnknownError:  IndexError: list index out of range'

  - name: tensorflow-error-boilerplate
    means: detail
    in: traceback
    match:
      - '^\[\[.*\]\]'
      - '^Hint: If you want to see a list of allocated tensors'
      - '^\d+ (?:successful operations|derived errors ignored)\.'
      - '^(?:Function call stack:$|Errors may have originated from an input operation|Input Source operations connected to node|Node: ''\S+''$|\[Op:\w+\]$)'
      - '^\w+_function(?: -> \w+)*$'
      - '^(?:<no registered kernels>$|device=''\w+''(?:;|$))'
      - '^(?:Failed to load the native TensorFlow runtime|See https://www\.tensorflow\.org/install/\S+|for some common (?:reasons|causes) and solutions|above this error message when asking for help|If you need help, create an issue at)'
    examples:
      - '[[{{node dense/MatMul}}]]'
      - '0 derived errors ignored. [Op:__inference_train_function_812]'

  # Failures with advice.
  - name: tensorflow-out-of-memory
    means: error
    in: traceback
    match: 'OOM when allocating tensor (?:with|of) shape ?(?<shape>\[[\d,]*\])'
    advice: >-
      No memory was left for a tensor of shape {shape}. Use a smaller batch or input, and check that no other
      process holds the GPU.
    source: https://github.com/davidsandberg/facenet/issues/610
    examples:
      - 'tensorflow.python.framework.errors_impl.ResourceExhaustedError: OOM when allocating tensor with shape[64,256,56,56] and type float'

  - name: tensorflow-checkpoint-shape
    means: error
    in: traceback
    match: 'Assign requires shapes of both tensors to match\. lhs shape= (?<model>\[[\d,]*\]) rhs shape= (?<saved>\[[\d,]*\])'
    advice: >-
      A variable has shape {model} in the model and {saved} in the checkpoint. Build the model with the
      vocabulary, classes and sizes that the checkpoint was trained with.
    source: https://github.com/mozilla/DeepSpeech/issues/2081
    examples:
      - 'InvalidArgumentError: Assign requires shapes of both tensors to match. lhs shape= [512,12] rhs shape= [512,80]'

  - name: tensorflow-checkpoint-key
    means: error
    in: traceback
    match: 'Key (?<key>\S+) not found in checkpoint'
    advice: >-
      The model has a variable, {key}, that the checkpoint lacks. Restore into the graph that wrote it, or
      give the Saver only the variables that it holds.
    source: tensorflow/python/training/saver.py in TensorFlow 2.19
    examples:
      - 'NotFoundError: Key head/bias not found in checkpoint'

  - name: tensorflow-no-kernel
    means: error
    in: traceback
    match: 'No OpKernel was registered to support Op ''(?<op>\w+)''(?:.*Registered devices: \[(?<devices>[^\]]+)\])?'
    advice:
      - >-
        This build has no {op} for these types on the devices it sees ({devices}). Some ops exist only for the
        GPU: run on one, and check that TensorFlow finds it.
      - >-
        This build has no {op} for this device and these types. Some ops exist only for the GPU: run on one,
        and check that TensorFlow finds it.
    source: https://github.com/tensorflow/tensorflow/issues/6035
    examples:
      - 'InvalidArgumentError: No OpKernel was registered to support Op ''CudnnRNN'' with these attrs.  Registered devices: [CPU], Registered kernels:'

  - name: tensorflow-label-range
    means: error
    in: traceback
    match: 'Received a label value of (?<label>-?\d+) which is outside the valid range of \[0, (?<classes>\d+)\)'
    advice: >-
      The last layer has {classes} outputs, so label {label} has none. Number the labels from 0 and give the
      layer one output for each class.
    source: tensorflow/python/ops/nn_ops.py in TensorFlow 2.19
    examples:
      - 'InvalidArgumentError: Received a label value of 5 which is outside the valid range of [0, 5).  Label values: 1 5 2'

  - name: tensorflow-convolution-algorithm
    means: error
    in: traceback
    match: 'Failed to get convolution algorithm'
    advice: >-
      cuDNN did not start, most often because TensorFlow had already reserved all GPU memory. Turn on memory
      growth before the first op, and look above for a cuDNN version warning.
    source: https://github.com/tensorflow/tensorflow/issues/24496
    examples:
      - 'UnknownError: Failed to get convolution algorithm. This is probably because cuDNN failed to initialize'

  - name: tensorflow-blas-launch
    means: error
    in: traceback
    match:
      - 'Blas \w+ launch failed'
      - 'Attempting to perform BLAS operation using StreamExecutor without BLAS support'
    advice: >-
      cuBLAS could not start or run, which often hides a full GPU. Stop other processes that use it; if it is
      free, check that CUDA suits this TensorFlow and this GPU.
    source: https://github.com/tensorflow/tensorflow/issues/9489
    examples:
      - 'InternalError: Blas GEMM launch failed : a.shape=(16, 8), b.shape=(8, 4), m=16, n=4, k=8'

  - name: tensorflow-libdevice
    means: error
    in: traceback
    match: 'libdevice not found at '
    advice: >-
      XLA cannot find CUDA's nvvm/libdevice folder. Set XLA_FLAGS=--xla_gpu_cuda_data_dir= to the folder that
      holds nvvm.
    source: https://github.com/jax-ml/jax/issues/4452
    examples:
      - 'InternalError: libdevice not found at ./libdevice.10.bc'

  - name: tensorflow-libdevice-missing
    means: clue
    match: '^(?:error: )?libdevice (?:not found at|is required by this HLO module but was not found)'
    explains: 'JIT compilation failed'
    advice: >-
      XLA cannot find CUDA's nvvm/libdevice folder. Set XLA_FLAGS=--xla_gpu_cuda_data_dir= to the folder that
      holds nvvm.
    source: https://github.com/jax-ml/jax/issues/4452
    examples:
      - 'libdevice is required by this HLO module but was not found at ./libdevice.10.bc'

  - name: tensorflow-version-1-api
    means: error
    in: traceback
    match: 'module ''tensorflow'' has no attribute ''(?<name>Session|placeholder|ConfigProto|GraphDef|get_variable|variable_scope|get_default_graph|reset_default_graph|global_variables_initializer|set_random_seed|GPUOptions|app|flags|gfile|logging)'''
    advice: >-
      tf.{name} is TensorFlow 1 code. In TensorFlow 2 it is tf.compat.v1.{name}.
    source: tensorflow/_api/v2/compat/v1/__init__.py in TensorFlow 2.19
    examples:
      - 'AttributeError: module ''tensorflow'' has no attribute ''placeholder'''

  - name: tensorflow-devices-fixed
    means: error
    in: traceback
    match: 'devices cannot be modified after being initialized'
    advice: >-
      TensorFlow had already set up its devices. Configure visible GPUs and memory growth before anything
      creates a tensor or a model.
    source: tensorflow/python/eager/context.py in TensorFlow 2.19
    examples:
      - 'RuntimeError: Physical devices cannot be modified after being initialized'

  # Common mistakes. These are fallbacks, so that advice alone does not make a line the headline of a chain.
  - name: tensorflow-input-too-small
    means: error
    in: traceback
    fallback: true
    match:
      - 'Computed output size would be (?:zero or )?negative'
      - 'Negative dimension size caused by subtracting'
    advice: >-
      Earlier strides and pooling have shrunk the input to less than this layer needs. Use a larger input or
      padding="same", and check that channels come last.
    source: reproduced with TensorFlow 2.19
    examples:
      - 'ValueError: Negative dimension size caused by subtracting 3 from 2'

  - name: tensorflow-broadcast
    means: error
    in: traceback
    fallback: true
    match:
      - 'Incompatible shapes: \[[\d,]*\] vs\. \['
      - 'required broadcastable shapes'
    advice: >-
      Shapes are lined up from the last dimension, and each pair must be equal or hold a 1. In a loss or a
      metric, compare the labels' shape with the model's output.
    source: reproduced with TensorFlow 2.19
    examples:
      - 'InvalidArgumentError: Incompatible shapes: [8,3] vs. [8,4]'

  - name: tensorflow-reshape
    means: error
    in: traceback
    fallback: true
    match: 'Input to reshape is a tensor with \d+ values, but the requested shape'
    advice: >-
      The reshape was written for another input or batch size. Check the size of the samples, and use -1 for the
      batch, as the last one is often short.
    source: reproduced with TensorFlow 2.19
    examples:
      - 'InvalidArgumentError: Input to reshape is a tensor with 12 values, but the requested shape has 25'

  - name: tensorflow-index-range
    means: error
    in: traceback
    fallback: true
    match: 'indices\[[\d,]*\] = (?<index>-?\d+) is not in \[0, (?<rows>\d+)\)'
    advice: >-
      Id {index} has no row in a table of {rows}. An Embedding's input_dim must be one more than the largest id.
    source: reproduced with TensorFlow 2.19
    examples:
      - 'InvalidArgumentError: indices[3,0] = 90 is not in [0, 64)'

  - name: tensorflow-object-array
    means: error
    in: traceback
    fallback: true
    match: 'Failed to convert a NumPy array to a Tensor \(Unsupported object type'
    advice: >-
      The array's dtype is object: its rows differ in length, or its columns in type. Pad the rows, or encode
      the columns and call astype('float32').
    source: reproduced with TensorFlow 2.19
    examples:
      - 'ValueError: Failed to convert a NumPy array to a Tensor (Unsupported object type list).'

  - name: tensorflow-no-gradients
    means: error
    in: traceback
    fallback: true
    match: 'No gradients provided for any variable'
    advice: >-
      The loss is cut off from the weights. Compute it inside the GradientTape, with no NumPy, argmax or cast to
      an integer on the way.
    source: reproduced with TensorFlow 2.19
    examples:
      - 'ValueError: No gradients provided for any variable.'

  - name: tensorflow-symbolic-value
    means: error
    in: traceback
    fallback: true
    match: '''(?:Symbolic)?Tensor'' object has no attribute ''numpy'''
    advice: >-
      Inside tf.function, fit() and Dataset.map, tensors have no values yet. Use TensorFlow's operations, or
      wrap the code in tf.py_function.
    source: reproduced with TensorFlow 2.19
    examples:
      - 'AttributeError: ''SymbolicTensor'' object has no attribute ''numpy'''

  - name: tensorflow-contrib
    means: error
    in: traceback
    fallback: true
    match:
      - 'module ''tensorflow'' has no attribute ''contrib'''
      - 'No module named ''tensorflow\.contrib'''
    advice: >-
      tf.contrib ended with TensorFlow 1.15, and tf.compat.v1 does not have it. Run this code on 1.15, or port
      it.
    source: reproduced with TensorFlow 2.19
    examples:
      - 'ModuleNotFoundError: No module named ''tensorflow.contrib'''
