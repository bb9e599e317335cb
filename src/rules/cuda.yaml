# The GPU driver, CUDA, cuDNN, cuBLAS and ROCm, whatever framework is above them.
#
# Three facts decide the cpu-fallback alerts: gpu-found (the machine has a GPU), gpu-listed (the job asked
# nvidia-smi, so it expects one) and gpu-used (something computed on it).
rules:
  # nvidia-smi and other listings. People print these on purpose, so they stay.
  - name: cuda-smi-versions
    means: keep
    match: '^\| NVIDIA-SMI [\d.]+ +Driver Version: (?<version_of_driver>[\d.]+)'
    examples:
      - '| NVIDIA-SMI 550.54.15              Driver Version: 550.54.15      CUDA Version: 12.4     |'

  - name: cuda-smi-gpu
    means: keep
    match: '^\| +(?<gpu_index>\d+) +(?<gpu_name>\S.*?) +(?:On|Off|WDDM|TCC) *\| +(?<gpu_bus>[\dA-Fa-f]{4,8}:[\dA-Fa-f:.]+) '
    continues: '^\|.*\| +\d+MiB / +(?<gpu_memory>\d+MiB) \|'
    at-most: 1
    sets: [gpu-found, gpu-listed]
    examples:
      - |
        |   1  NVIDIA A40                     On  |   00000000:25:00.0 Off |                    0 |
        |  0%   31C    P8             22W /  300W |       1MiB /  46068MiB |      0%      Default |

  - name: cuda-smi-list
    means: keep
    match: '^GPU (?<gpu_index>\d+): (?<gpu_name>.+?) \(UUID: (?<gpu_uuid>GPU-[\w-]+)\)'
    sets: [gpu-found, gpu-listed]
    examples:
      - 'GPU 0: NVIDIA A30 (UUID: GPU-00000000-1111-2222-3333-444444444444)'

  - name: cuda-smi-csv
    means: keep
    match: '^(?:(?<gpu_index>\d+), )?(?<gpu_name>(?:NVIDIA|Tesla|Quadro|GeForce) [^,]+), (?:[\d.]+, )?(?<gpu_memory>\d+ MiB)'
    sets: [gpu-found, gpu-listed]
    examples:
      - '0, NVIDIA A30, 24576 MiB'

  - name: cuda-smi-failed
    means: warning
    match: '^(?:NVIDIA-SMI has failed because|Failed to initialize NVML: )'
    examples:
      - 'Failed to initialize NVML: Driver/library version mismatch'

  - name: cuda-rocm-smi
    means: keep
    match: '^GPU\[(?<gpu_index>\d+)\]\s*: Card [Ss]eries:\s+(?<gpu_name>\S.*)'
    sets: gpu-found
    examples:
      - 'GPU[0] : Card series: AMD Instinct MI210'

  - name: cuda-device-properties
    means: keep
    match: '(?:device(?<gpu_index>\d+) )?_CudaDeviceProperties\(name=''(?<gpu_name>[^'']+)'',(?: major=(?<gpu_major>\d+), minor=(?<gpu_minor>\d+),.*?)? total_memory=(?<gpu_memory>\d+MB)'
    sets: [gpu-found, gpu-used]
    examples:
      - '_CudaDeviceProperties(name=''NVIDIA A30'', major=8, minor=0, total_memory=24062MB, multi_processor_count=56)'
      - 'device1 _CudaDeviceProperties(name=''Tesla P4'', total_memory=7611MB)'

  - name: cuda-ultralytics-device
    means: keep
    match: 'CUDA:(?<gpu_index>\d+) \((?<gpu_name>[A-Z][^,]+), (?<gpu_memory>[\d.]+Mi?B)\)'
    sets: [gpu-found, gpu-used]
    examples:
      - 'Ultralytics 8.3.1 Python-3.11.9 torch-2.4.1 CUDA:0 (NVIDIA A30, 24062MiB)'

  - name: cuda-theano-device
    means: keep
    match: '^Using gpu device (?<gpu_index>\d+): (?<gpu_name>[^(]+?)(?: \(|$)'
    sets: [gpu-found, gpu-used]
    examples:
      - 'Using gpu device 0: Tesla K40m (CNMeM is disabled)'

  - name: cuda-fairseq-device
    means: keep
    match: '^rank +(?<gpu_index>\d+): capabilities = +(?<gpu_capability>[\d.]+) +; total memory = (?<gpu_memory>[\d.]+ GB) ; name = (?<gpu_name>.+)'
    sets: [gpu-found, gpu-used]
    examples:
      - 'rank   1: capabilities =  8.0  ; total memory = 23.500 GB ; name = NVIDIA A30'

  - name: cuda-gpustat
    means: keep
    match: '^\[(?<gpu_index>\d+)\] (?<gpu_name>(?:NVIDIA|Tesla|Quadro|GeForce|TITAN) [^|]+?) +\| +\d+.C,'
    sets: gpu-found
    examples:
      - "[1] NVIDIA A30 | 33'C,   0 % |     0 / 24576 MB |"

  # Older drivers leave the maker out of the name.
  - name: cuda-unbranded-gpu
    means: text
    fallback: true
    match: '^(?:.*?(?i:gpu|device)(?:[ :#]{0,2}(?<gpu_index>\d{1,2}(?:,\d{1,2})*+))?(?i: name)?[ :=(]+)?(?<gpu_name>A\d00-(?:SXM\d|PCIE)-\d+GB|GRID [A-Z]\d[\w-]+)(?:$|[ ,)])'
    level: [none, debug, info]
    sets: gpu-found
    examples:
      - 'GPU 1: A100-SXM4-40GB'
      - 'Device name: GRID V100D-16Q'
    counterexamples:
      - 'GPU 1: NVIDIA A100-SXM4-40GB'

  # collect_env, and scripts that print a GPU's name. The name ends at the first word that no model name has.
  - name: cuda-named-gpu
    means: text
    fallback: true
    match: '^(?:(?!\S*(?:Error|Exception): ).*?(?i:gpu|device|cuda|using|running on|training on)(?:[ :#\[(]{0,2}(?<gpu_index>\d{1,2}(?:,\d{1,2})*+)(?!\d)[\])]?(?= ?[:=(-]|(?i: name)| +[A-Z]))?(?:[ :\d,]*|[^\d.]{0,32}?)|(?=(?:\S+ ){1,6}\S+$)|\[(?<gpu_index>\d{1,2})\]:? |(?i:(?:product |model )?name|hardware|accelerator|显卡.{0,6}?) *(?:[:=]|：) *|(?i:.*cuda).{0,12}, )\b(?<gpu_name>(?:NVIDIA|Tesla|GeForce|Quadro|TITAN|AMD Instinct|AMD Radeon)(?: (?:[A-Z]{1,3}\d[\w-]*|\d{3,4}[A-Z]{0,3}|\d+GB|GeForce|Tesla|Quadro|TITAN|[GR]TX|GT|RX|XTX?|Ti|SUPER|Xp|[DVX]|Laptop GPU|PCIe|NVL|HBM\w+|Ada Generation|PRO|Blackwell|Max-Q|(?:Server|Workstation) Edition|with Max-Q Design|\(Pascal\)|MIG \dg\.\d+gb|COLLECTORS EDITION|Titan|Black)(?!\w|\.\d| ?[GM]i?B))+)(?!-| \.\.\.)(?:[ ,(|]+(?<gpu_memory>[\d.]+ ?[GM]i?B))?'
    level: [none, debug, info]
    sets: gpu-found
    examples:
      - 'GPU 1: NVIDIA RTX A6000'
      - 'Using device: NVIDIA GeForce RTX 4070 Laptop GPU (8.6 GB)'
      - 'GPU models and configuration: GPU 0: Tesla P100-PCIE-16GB'
      - 'NVIDIA GeForce RTX 2080 Ti'
      - 'GPU 0,1,2,3: NVIDIA A100-SXM4-40GB'
      - '[1] NVIDIA RTX A5000 (24.0 GB)'
      - 'Product Name        : NVIDIA A30'
      - 'GPU 0,1       Tesla P4 (arch=6.1)'
    counterexamples:
      - 'An NVIDIA GPU may be present'
      - 'Using NVIDIA DALI for decoding'

  - name: cuda-in-use
    means: text
    fallback: true
    match:
      - '^\W*(?:[Uu]sing |[Uu]se |[Rr]unning on |[Tt]raining on )?[Dd](?:evice: cuda|evice cuda|evice = cuda|evice=cuda|evice:  cuda)'
      - '^Process rank: \d+, device: cuda'
      - '^Device set to use cuda'
      - '^(?:CUDA|GPU|[Cc]uda)(?: is)? [Aa]vailable: True'
      - '^(?:Using cuda device|Using cuda:\d|Use GPU: cuda:)'
      - '^(?!\S*(?:Error|Exception): ).*, device=''cuda:\d+''[,)]'
    level: [none, debug, info]
    sets: gpu-used
    examples:
      - 'Using device: cuda:0'
      - 'tensor(0.25, device=''cuda:0'')'

  - name: cuda-script-fallback
    means: warning
    fallback: true
    match: '(?i)^\W{0,4}(?:warning\W+)?(?:(?:CUDA|GPU)s? (?:is )?(?:not available|unavailable|not found)|No (?:CUDA|GPU)s? (?:device )?(?:is )?(?:available|found|detected))\W+(?:using cpu|using the cpu|falling back to cpu|running on cpu|training on cpu|switching to cpu)'
    alert: cpu-fallback
    text: >-
      The machine has a GPU, but the program could not use it and runs on the CPU.
    requires: gpu-found
    unless: gpu-used
    examples:
      - 'CUDA is not available, using CPU'

  - name: cuda-script-on-cpu
    means: text
    fallback: true
    match:
      - '^\W{0,4}(?:[Uu]sing |[Rr]unning on |[Tt]raining on )?[Dd](?:evice: +cpu|evice cpu|evice = cpu)$'
      - '^(?:Using cpu device|Num GPUs Available: +0)$'
      - '^(?:CUDA|[Cc]uda)(?: is)? [Aa]vailable: False$'
    alert: cpu-fallback
    text: >-
      The machine has a GPU, but the program says that it runs on the CPU.
    requires: gpu-listed
    unless: gpu-used
    examples:
      - 'Using device: cpu'
      - 'Num GPUs Available:  0'

  - name: cuda-toolkit-version
    means: keep
    match: '^Cuda compilation tools, release (?<version_of_nvcc>[\d.]+)'
    examples:
      - 'Cuda compilation tools, release 12.4, V12.4.131'

  - name: cuda-runtime-version
    means: keep
    match: '^(?:CUDA used to build PyTorch|CUDA version|CUDA Version): (?<version_of_CUDA>\d[\d.]+)$'
    examples:
      - 'CUDA used to build PyTorch: 12.4'

  # Chatter.
  - name: cuda-nvcc-banner
    means: noise
    tag: banner
    match: '^(?:nvcc: NVIDIA \(R\) Cuda compiler driver|Copyright \(c\) 2005-\d+ NVIDIA Corporation|Build cuda_[\d.]+r)'
    continues: '^Built on \w{3}_'
    examples:
      - |
        Copyright (c) 2005-2024 NVIDIA Corporation
        Built on Thu_Mar_28_02:18:24_PDT_2024

  - name: cuda-container-banner
    means: noise
    tag: banner
    match: '^(?:Container image Copyright \(c\)|This container image and its contents are governed by|By pulling and using the container, you accept|A copy of this license is made available in this container|Various files include modifications \(c\) NVIDIA)'
    continues: '^(?:Copyright \(c\) |All rights reserved\.$|https://developer\.nvidia\.com/ngc/)'
    examples:
      - |
        By pulling and using the container, you accept the terms and conditions of this license:
        https://developer.nvidia.com/ngc/nvidia-deep-learning-container-license

  - name: cuda-rocm-chatter
    means: noise
    tag: ROCm
    match: '^(?:MIOpen\(HIP\): Warning |/opt/amdgpu/share/libdrm/amdgpu\.ids: No such file|ROCm Fusion is enabled)'
    examples:
      - 'MIOpen(HIP): Warning [SQLiteBase] Missing system database file: gfx90a68.kdb Performance may degrade.'

  # A kernel's assertion names the real fault; the exception after it only says that one fired.
  - name: cuda-assert-label
    means: clue
    match: 'Assertion `(?:t|cur_target) >= 0 && (?:t|cur_target) < n_classes` failed'
    explains: 'device-side assert|CUBLAS_STATUS_|CUDNN_STATUS_|unspecified launch failure'
    advice: >-
      A label is negative, or not below the number of classes that the model outputs. GPU errors surface late:
      rerun with CUDA_LAUNCH_BLOCKING=1 to get the true line.
    source: https://github.com/pytorch/pytorch/issues/1204
    examples:
      - '../aten/src/ATen/native/cuda/Loss.cu:240: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [7,0,0] Assertion `t >= 0 && t < n_classes` failed.'

  - name: cuda-assert-index
    means: clue
    match:
      - 'Assertion `srcIndex < srcSelectDimSize` failed'
      - 'Assertion `.*index out of bounds.*` failed'
    explains: 'device-side assert|CUBLAS_STATUS_|CUDNN_STATUS_|unspecified launch failure'
    advice: >-
      An index is past the end of a tensor, often a token id or position beyond an embedding table. Rerun on
      the CPU or with CUDA_LAUNCH_BLOCKING=1 to get the true line.
    source: https://github.com/pytorch/pytorch/issues/29966
    examples:
      - '../aten/src/ATen/native/cuda/Indexing.cu:1200: indexSelectLargeIndex: block: [12,0,0], thread: [3,0,0] Assertion `srcIndex < srcSelectDimSize` failed.'

  - name: cuda-assert-other
    means: clue
    match: 'thread: \[\d+,\d+,\d+\],? Assertion `'
    explains: 'device-side assert|CUBLAS_STATUS_|CUDNN_STATUS_|unspecified launch failure'
    advice: >-
      A GPU kernel rejected its input. Rerun on the CPU or with CUDA_LAUNCH_BLOCKING=1 to get the true line.
    source: https://github.com/huggingface/transformers/blob/main/docs/source/en/troubleshooting.md
    examples:
      - 'Loss.cu:94: operator(): block: [0,0,0], thread: [2,0,0] Assertion `input_val >= zero && input_val <= one` failed.'

  - name: cuda-cudnn-mismatch
    means: clue
    match: '^Loaded runtime CuDNN library: (?<loaded>[\d.]*\d).* but source was compiled with:? (?<needed>[\d.]*\d)'
    explains: 'DNN library|convolution algorithm|[Cc]u[Dd][Nn][Nn]|dnn implementation|GetConvolveAlgorithms'
    advice: >-
      cuDNN {loaded} was loaded, but this build needs {needed}. Install that version, best in a fresh
      environment with the pip CUDA packages.
    source: https://github.com/jax-ml/jax/issues/16901
    examples:
      - 'Loaded runtime CuDNN library: 9.1.0 but source was compiled with: 9.3.0.  CuDNN library needs to have matching major version and equal or higher minor version.'

  - name: cuda-cudnn-part-not-found
    means: error
    match: '^Could not locate (?<library_missing>(?:lib)?(?:cudnn|cublas|zlibwapi)[\w.]*\w)\. Please make sure it is in your library path'
    examples:
      - 'Could not locate cublasLt64_11.dll. Please make sure it is in your library path!'

  - name: cuda-cudnn-part-missing
    means: clue
    match: '^(?:Could not load library |Could not locate |Unable to load any of \{)(?<library_missing>(?:lib)?(?:cudnn|cublas|zlibwapi)[\w.]*\w)'
    explains: 'Aborted|exit code|exitcode|unable to find an engine|is in your library path|Cannot load symbol'
    examples:
      - 'Could not load library libcudnn_cnn_infer.so.8. Error: libnvrtc.so: cannot open shared object file: No such file or directory'

  # cuDNN's last words before it ends the process.
  - name: cuda-cudnn-gives-up
    means: wrapper
    match:
      - '^Please make sure \S+ is in your library path!'
      - '^Invalid handle\. Cannot load symbol cu'
    examples:
      - 'Please make sure cudnn_ops_infer64_8.dll is in your library path!'
      - 'Invalid handle. Cannot load symbol cudnnCreate'

  - name: cuda-legacy-check
    means: warning
    match: '^THCudaCheck FAIL file='
    examples:
      - 'THCudaCheck FAIL file=THCGeneral.cpp line=50 error=100 : no CUDA-capable device is detected'

  # Extensions' own checks, as in bitsandbytes and FlashAttention. Most such macros exit, but not all.
  - name: cuda-extension-check
    means: error
    as: unsure
    fallback: true
    match:
      - '^Error [a-zA-Z][\w -]+ at line \d+ in file \S+\.cuh?$'
      - '^CUDA [Ee]rror: [a-zA-Z][\w -]+ \S+\.cuh? \d+$'
    examples:
      - 'Error invalid argument at line 90 in file /src/ext/ops.cu'
      - 'CUDA Error: invalid device function /src/ext/norm.cuh 90'
    counterexamples:
      - 'Error parsing entry at line 90 in file labels.csv'

  - name: cuda-rocm-memory-fault
    means: error
    match: '^Memory access fault by GPU node-\d+'
    examples:
      - 'Memory access fault by GPU node-2 (Agent handle: 0x55aa00) on address 0x7f0000000000. Reason: Unknown.'

  - name: cuda-rocm-aborted
    means: error
    match:
      - '^HW Exception by GPU node-\d+'
      - '[Aa]borting with error ?: HSA_STATUS_ERROR'
    examples:
      - 'HW Exception by GPU node-2 (Agent handle: 0x55aa00) reason :GPU Hang'
      - ':0:rocdevice.cpp :90: 1000 us: Callback: Queue 0x7f00aa aborting with error : HSA_STATUS_ERROR_EXCEPTION: code: 0x1016'

  - name: cuda-rocblas-no-kernels
    means: error
    match: '^rocBLAS error: Cannot read \S*TensileLibrary'
    continues: '^(?:List of available TensileLibrary Files|"\S*TensileLibrary\w*\.\w+"$)'
    advice: >-
      rocBLAS found no kernels for this GPU. Check that the ROCm release and the framework's build support its
      architecture; integrated GPUs often are not supported.
    source: https://github.com/ROCm/rocBLAS/issues/1352
    examples:
      - |
        rocBLAS error: Cannot read /opt/env/rocblas/library/TensileLibrary.dat: Illegal seek for GPU arch : gfx803
        List of available TensileLibrary Files :
        "/opt/env/rocblas/library/TensileLibrary_lazy_gfx90a.dat"
    counterexamples:
      - 'rocblaslt error: Cannot read /opt/env/hipblaslt/library/TensileLibrary.dat'

  # Exceptions.
  - name: cuda-debugging-hints
    means: detail
    in: traceback
    match:
      - '^(?:CUDA|HIP) kernel errors might be asynchronously reported'
      - '^For debugging consider passing (?:CUDA_LAUNCH_BLOCKING|AMD_SERIALIZE_KERNEL|HIP_LAUNCH_BLOCKING)'
      - '^Compile with `TORCH_USE_(?:CUDA|HIP)_DSA`'
      - '^Search for `(?:cuda|hip)Error\w+'' in '
      - '^Device-side assertion(?:s were explicitly omitted| tracking was not enabled)'
    examples:
      - 'For debugging consider passing CUDA_LAUNCH_BLOCKING=1'

  - name: cuda-device-assert
    means: error
    in: traceback
    match: 'device-side assert triggered'
    advice: >-
      A GPU kernel rejected its input, usually a label or index out of range, and the line shown may be a
      later one. Rerun on the CPU or with CUDA_LAUNCH_BLOCKING=1.
    source: https://github.com/huggingface/transformers/blob/main/docs/source/en/troubleshooting.md
    examples:
      - 'RuntimeError: CUDA error: device-side assert triggered'

  - name: cuda-illegal-access
    means: error
    in: traceback
    match: 'an illegal memory access was encountered'
    advice: >-
      A GPU kernel touched memory that it does not own, probably before the line shown. Rerun with
      CUDA_LAUNCH_BLOCKING=1 to find it, and suspect custom extensions first.
    source: https://github.com/pytorch/pytorch/issues/42077
    examples:
      - 'RuntimeError: CUDA error: an illegal memory access was encountered'

  - name: cuda-runtime-out-of-memory
    means: error
    in: traceback
    match:
      - 'CUDA error: out of memory'
      - 'cuda runtime error ?\(2\) ?: out of memory'
      - 'CUDA_ERROR_OUT_OF_MEMORY'
    advice: >-
      The GPU's memory is full. Look in nvidia-smi for other or leftover processes, then use a smaller batch.
    source: https://github.com/pytorch/pytorch/blob/main/docs/source/notes/faq.rst
    examples:
      - 'RuntimeError: CUDA error: out of memory'

  - name: cuda-cublas-start
    means: error
    in: traceback
    match: 'CUBLAS_STATUS_(?:NOT_INITIALIZED|ALLOC_FAILED)'
    advice: >-
      cuBLAS could not start, which often hides a full GPU. Free some of its memory, and look above for an
      earlier GPU error.
    source: https://github.com/tensorflow/tensorflow/issues/9489
    examples:
      - 'RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`'

  - name: cuda-dnn-start
    means: error
    in: traceback
    match: 'DNN library initialization failed'
    advice: >-
      cuDNN did not start; the reason is in the lines above. Most often an older cuDNN was loaded than this
      build needs, which a fresh environment with the pip CUDA packages cures.
    source: https://github.com/jax-ml/jax/issues/16901
    examples:
      - 'jaxlib.xla_extension.XlaRuntimeError: FAILED_PRECONDITION: DNN library initialization failed. Look at the errors above for more details.'

  - name: cuda-no-kernel-image
    means: error
    in: traceback
    match: 'no kernel image is available for execution'
    advice: >-
      This build has no code for the GPU, which is too new or too old for it. Install a build that lists the
      GPU's compute capability, or compile one.
    source: https://github.com/pytorch/pytorch/issues/31285
    examples:
      - 'RuntimeError: CUDA error: no kernel image is available for execution on the device'

  - name: cuda-device-ordinal
    means: error
    in: traceback
    match: 'invalid device ordinal'
    advice: >-
      The program asked for a GPU number that it cannot see. Start no more processes on a node than it has
      visible GPUs, which are always numbered from 0.
    source: https://github.com/NVIDIA/semantic-segmentation/issues/68
    examples:
      - 'RuntimeError: CUDA error: invalid device ordinal'

  - name: cuda-driver-too-old
    means: error
    in: traceback
    match:
      - 'The NVIDIA driver on your system is too old'
      - 'CUDA driver version is insufficient for CUDA runtime'
    advice: >-
      The driver is older than the CUDA version of this build. Update it, or install a build for the CUDA
      version that nvidia-smi shows.
    source: https://github.com/pytorch/pytorch/issues/1564
    examples:
      - 'RuntimeError: The NVIDIA driver on your system is too old (found version 11060).'

  - name: cuda-library-import
    means: error
    in: traceback
    match: 'Error: (?<library_missing>lib(?:cu|nccl|nv)[\w.]+): cannot open shared object file'
    advice: >-
      The loader cannot find {library_missing}. Install exactly that version, or add its folder to
      LD_LIBRARY_PATH.
    source: https://github.com/tensorflow/tensorflow/issues/34287
    examples:
      - 'ImportError: libcublas.so.9.0: cannot open shared object file: No such file or directory'
