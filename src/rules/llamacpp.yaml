# llama.cpp and its ggml library, and Ollama, which runs them.
rules:
  # The time is that since the start.
  - name: llamacpp-header
    means: header
    match: '^\d+\.\d\d\.\d{3}\.\d{3} (?<level>[DIWE]) '
    examples:
      - '0.00.004.113 I loading'

  - name: llamacpp-glue
    means: glue
    match: '(?<![\d\s])\d+\.\d\d\.\d{3}\.\d{3} [WE] '
    examples:
      - 'Loading model... |0.00.003.815 E loading'

  - name: llamacpp-gpu
    means: keep
    match: '^Device (?<gpu_index>\d+): (?<gpu_name>[^,]+), (?:compute capability (?<gpu_capability>[\d.]+)|gfx\S+ \(\w+\)), VMM: (?:.*VRAM: (?<gpu_memory>\d+ MiB))?'
    sets: gpu-found
    examples:
      - '  Device 1: NVIDIA A30, compute capability 8.0, VMM: yes'

  - name: llamacpp-offloaded
    means: text
    match: ': offloaded [1-9]\d*/\d+ layers to GPU$'
    sets: gpu-used
    examples:
      - 'load_tensors: offloaded 33/33 layers to GPU'
    counterexamples:
      - 'load_tensors: offloaded 0/33 layers to GPU'

  - name: llamacpp-no-gpu
    means: warning
    match: '^warning: no usable GPU found, --gpu-layers option will be ignored'
    alert: cpu-fallback
    text: Layers were meant for a GPU, but llama.cpp found none that it can use and runs on the CPU.
    unless: gpu-used
    examples:
      - 'warning: no usable GPU found, --gpu-layers option will be ignored'

  # Loading may be tried again with other settings, so a reason counts only once the program gives up.
  - name: llamacpp-gpu-full
    means: clue
    match: 'allocating (?<size>[\d.]+ MiB) on device (?<device>\d+): cudaMalloc failed: out of memory'
    explains: '[Ff]ailed to (?:load (?:the )?model|create (?:llama_)?context)|unable to (?:load model|create context)|model loading error|error loading llama server|Load failed'
    advice: >-
      GPU {device} had no room for {size}. Keep fewer layers on it (--gpu-layers), shorten the context
      (--ctx-size), or use a smaller quantisation.
    source: llama-server --help
    examples:
      - 'ggml_backend_cuda_buffer_type_alloc_buffer: allocating 9000.50 MiB on device 1: cudaMalloc failed: out of memory'

  - name: llamacpp-not-loaded
    means: clue
    match:
      - 'failed to open GGUF file '''
      - 'invalid magic characters: ''.*expected ''GGUF'''
      - '(?<=: )error loading model: \S'
      - '(?<=: )failed to initialize the context: \S'
      - 'couldn''t bind HTTP server socket, hostname: '
    explains: '[Ff]ailed to (?:load (?:the )?model|create (?:llama_)?context)|unable to (?:load model|create context)|exiting due to|error loading llama server|Load failed'
    examples:
      - 'llama_model_load: error loading model: error loading model architecture: unknown model architecture: ''heron'''
      - '0.00.004.903 E gguf_init_from_file: failed to open GGUF file ''tiny.gguf'' (No such file or directory)'

  - name: llamacpp-gave-up
    means: wrapper
    match:
      - 'main: exiting due to (?:model loading|HTTP server) error$'
      - '^main: error: (?:unable to load model|unable to create context|failed to load model|failed to create context)'
      - '^srv +load_model: failed to load model, '''
    examples:
      - 'main: exiting due to model loading error'
      - '0.00.004.210 E main: error: unable to create context'

  # Before it aborts, ggml asks a debugger for a backtrace.
  - name: llamacpp-abort
    means: error
    match:
      - ':\d+: GGML_ASSERT\(.*\) failed$'
      - '^GGML_ASSERT: \S+:\d+: '
      - '(?:ggml|llama)\S*\.(?:c|cpp|cuh?|m):\d+: fatal error$'
    continues: '^(?:\[(?:New LWP|Thread debugging|Inferior) |Using host libthread_db|#\d+ +\S|\w{18} in \S|ptrace: |No stack\.$|The program is not being run\.$)'
    examples:
      - |
        /src/ggml/src/ggml.c:90: GGML_ASSERT(ggml_can_mul_mat(a, b)) failed
        No stack.
      - '/src/ggml/src/ggml-cuda/fattn.cu:90: fatal error'

  # The reason and the abort come in either order. A script that prints what it caught may write the same
  # reason, and can get over a lack of memory.
  - name: llamacpp-gpu-exhausted
    means: clue
    match: '^(?:CUDA|ROCm) error: out of memory$'
    explains: 'ggml-cuda\.cu:\d+: '
    examples:
      - 'CUDA error: out of memory'

  - name: llamacpp-gpu-error
    means: error
    as: unsure
    match: '^(?:CUDA error: |ROCm error: )(?!out of memory)[a-z][\w -]+$'
    continues: '^(?:current device: -?\d+, in function |(?:cu|hip|ggml_)\w+\(.*\)$|err$)'
    examples:
      - |
        CUDA error: unspecified launch failure
          current device: 0, in function ggml_backend_cuda_synchronize at /src/ggml-cuda.cu:90
          cudaStreamSynchronize(stream)

  - name: llamacpp-gpu-abort
    means: wrapper
    match: 'ggml-cuda\.cu:\d+: (?:CUDA|ROCm) error$'
    examples:
      - '/src/ggml/src/ggml-cuda/ggml-cuda.cu:90: CUDA error'

  # Ollama. Its server outlives a model's runner, so these are failures only as its last words.
  - name: ollama-header
    means: header
    match: '^time=(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)T(?<clock>\d\d:\d\d:\d\d(?:\.\d+)?)(?:Z|[+-]\d\d:\d\d) level=(?<level>[A-Z]{4,5}) (?:source=\S+ )?'
    examples:
      - 'time=2025-03-01T10:20:30.000Z level=INFO source=server.go:90 msg="loading"'

  - name: ollama-gpu
    means: keep
    match: '^msg="inference compute" id=(?<gpu_uuid>GPU-[\w-]+) .*compute=(?:(?<gpu_capability>[\d.]+)|\S+) .*?(?:name|description)="(?<gpu_name>[^"]+)".* total="(?<gpu_memory>[\d.]+ [GM]iB)"'
    sets: gpu-found
    examples:
      - 'msg="inference compute" id=GPU-0a1b library=CUDA compute=8.0 name=CUDA0 description="NVIDIA A30" type=discrete total="24.0 GiB"'

  - name: ollama-runner-failed
    means: error
    as: unsure
    fallback: true
    match:
      - '^msg="error loading llama server" error='
      - '^msg="Load failed" model=.* error=(?!.*context canceled)'
      - '^Error: (?:\d+ Internal Server Error: )?(?:llama runner process has terminated|llama-server process has terminated|model requires more system memory)'
    examples:
      - 'time=2025-03-01T10:20:30.000Z level=ERROR source=sched.go:90 msg="error loading llama server" error="llama-server process has terminated: exit status 2"'
      - 'Error: llama runner process has terminated: signal: killed'

  - name: ollama-runner-panicked
    means: error
    as: unsure
    fallback: true
    match: '^panic: [^\d\s]'
    continues: '^(?:goroutine \d+ .*\]:$|\[signal SIG|created by \S|[\w./-]+\.[\w.()*\[\]]+\(.*\)$|\S+\.(?:go|s):\d+(?: |$))'
    at-most: 400
    examples:
      - |
        panic: unable to load model: /srv/models/tiny
        goroutine 9 [running]:
        main.(*Server).loadModel(0xc000120000)
        /src/runner.go:90 +0x395
