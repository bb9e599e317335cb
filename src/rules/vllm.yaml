# vLLM, and the web server that it runs in.
rules:
  - name: vllm-version
    means: keep
    starts: process
    match: '^vLLM API server version (?<version_of_vLLM>\S+)'
    examples:
      - 'INFO 03-01 10:20:30 api_server.py:528] vLLM API server version 0.7.3'

  - name: vllm-engine-configuration
    means: noise
    tag: vLLM
    starts: process
    match: '^Initializing an? (?:V[01] )?LLM engine \(v(?<version_of_vLLM>[^)]+)\) with config'
    examples:
      - 'INFO 03-01 10:20:30 [core.py:58] Initializing a V1 LLM engine (v0.8.5) with config: model=''org/tiny'''

  - name: vllm-imported
    means: noise
    tag: vLLM
    starts: process
    match: '^Automatically detected platform '
    examples:
      - 'INFO 03-01 10:20:30 [__init__.py:90] Automatically detected platform cuda.'

  - name: vllm-start-up
    means: noise
    tag: vLLM
    match:
      - '^(?:This model supports multiple tasks|Defaulting to use \w+ for distributed inference|Chunked prefill is enabled|Multiprocessing frontend to use|Started engine process with PID|Waiting for init message from front-end)'
      - '^(?:Found nccl from library|vLLM is using nccl==|vLLM message queue communication handle|vLLM to use \S+ as PROMETHEUS|Setting Triton cache manager to|Reducing Torch parallelism from|Worker ready; awaiting tasks)'
      - '^(?:Using Flash ?Attention(?:-2)? backend|Using XFormers backend|Using FlashInfer |Using FLASH_ATTN |Using Triton Attention backend)'
      - '^(?:Cannot use FlashAttention|FlashInfer is not available\. Falling back|Using model weights format|No model\.safetensors\.index\.json found)'
      - '^rank \d+ in world size \d+ is assigned as '
      - '^(?:(?:generating|reading) GPU P2P access cache|Registering \d+ cuda graph addresses|Custom allreduce is disabled because)'
      - '^(?:Available plugins for group|All plugins in this group will be loaded|No plugins for group)'
      - '^We must use the `spawn` multiprocessing start method'
      - '^(?:embedding_mode is False|\[DEPRECATED\] Block manager v1|Detected the chat template content format)'
      - '^(?:Cudagraph is disabled under eager mode|To see benefits of async output processing|You are running Marlin kernel with bf16|Supported_tasks: |Supported tasks: |Using default \w+ sampling params from model|Default sampling parameters have been overridden)'
      - 'vllm cache_config_info with initialization'
    examples:
      - 'INFO 03-01 10:20:30 utils.py:916] Found nccl from library libnccl.so.2'

  - name: vllm-compilation
    means: noise
    tag: compilation
    match:
      - '^(?:Capturing (?:the model for CUDA graphs|cudagraphs for decoding)|CUDA graphs can take additional|Graph capturing finished in)'
      - '^(?:Using cache directory: \S+ for vLLM|Dynamo bytecode transform time|Cache the graph (?:of|for) |Compiling a graph for |Directly load (?:the compiled graph|AOT compilation)|torch\.compile (?:takes|took) [\d.]+ s)'
    examples:
      - 'INFO 03-01 10:20:30 model_runner.py:1562] Graph capturing finished in 11 secs.'

  - name: vllm-routes
    means: noise
    tag: routes
    match:
      - '^Available routes are:'
      - '^Route: /\S*, (?:Methods|Endpoint): '
    examples:
      - 'INFO 03-01 10:20:30 launcher.py:31] Route: /ping, Methods: GET, POST'

  - name: vllm-server-lifecycle
    means: noise
    tag: server
    match:
      - '^(?:INFO: +)?(?:Started server process \[|Waiting for application (?:startup|shutdown)\.)'
      - '^(?:Terminating|Killing) local vLLM worker processes'
      - '^Worker exiting$'
    examples:
      - 'INFO:     Waiting for application startup.'

  - name: vllm-idle
    means: noise
    tag: idle
    match: '^(?:Engine \d+: )?Avg prompt throughput: 0\.0 tokens/s, Avg generation throughput: 0\.0 tokens/s, Running: 0 reqs'
    examples:
      - 'INFO 03-01 10:20:30 metrics.py:455] Avg prompt throughput: 0.0 tokens/s, Avg generation throughput: 0.0 tokens/s, Running: 0 reqs, Swapped: 0 reqs'

  - name: vllm-request-failed
    means: handled
    match:
      - '^(?:ERROR: +)?Exception in ASGI application'
      - '^Error in preprocessing prompt inputs'
    examples:
      - 'ERROR:    Exception in ASGI application'

  # The front end only learns that the engine died; the engine's own traceback says why.
  - name: vllm-engine-died
    means: wrapper
    in: traceback
    match:
      - 'Engine (?:core initialization failed|process failed to start)'
      - 'EngineDeadError: '
      - 'RuntimeError: Executor failed\.$'
      - 'WorkerProc initialization failed due to an exception in a background'
    examples:
      - 'RuntimeError: Engine core initialization failed. See root cause above.'

  # Some versions also say this as they shut down in good order.
  - name: vllm-worker-died
    means: clue
    match: '^(?:Worker proc|RayWorkerProc) .+ died unexpectedly, shutting down executor'
    explains: 'Executor failed|EngineDeadError|RuntimeError: cancelled|Engine core initialization failed'
    advice: >-
      The worker ended with no traceback, so it was killed or crashed in native code. Look in dmesg for a lack
      of host memory or a GPU fault.
    source: vllm/v1/executor/multiproc_executor.py in vllm-project/vllm
    examples:
      - 'ERROR 03-01 10:20:30 [multiproc_executor.py:90] Worker proc VllmWorker-1 died unexpectedly, shutting down executor.'

  # What a request's handler logs costs that request, not the server.
  - name: vllm-handler-exception
    means: handled
    in: traceback
    header: 'ERROR \d\d-\d\d [\d:]+ \[?serving(?:_(?:chat|completion|embedding|engine|responses))?\.py:\d'
    match: '^(?!\S*Dead)[\w.]+Error: '
    examples:
      - 'ERROR 03-01 10:20:30 [serving_chat.py:90] ValueError: the prompt is too long'
    counterexamples:
      - 'ERROR 03-01 10:20:30 [core.py:90] ValueError: the prompt is too long'
      - 'ERROR 03-01 10:20:30 [serving_chat.py:90] vllm.engine.MQEngineDeadError: the loop is not running'

  - name: vllm-gpu-occupied
    means: error
    in: traceback
    match: 'Free memory on device (?:\S+ )?\([\d.]+/[\d.]+ GiB\) on startup is less than desired'
    examples:
      - 'ValueError: Free memory on device (5.1/23.5 GiB) on startup is less than desired GPU memory utilization (0.9, 21.15 GiB).'

  - name: vllm-cache-too-small
    means: error
    in: traceback
    match:
      - 'max seq len \(\d+\) is larger than the maximum number of tokens that can be stored in KV cache \(\d+\)'
      - 'To serve at least one request with the model(?:s?''s|s''?) max seq len'
      - 'No available memory for the cache blocks'
    examples:
      - 'ValueError: To serve at least one request with the models''s max seq len (8192), (1.00 GiB KV cache is needed'
      - 'ValueError: The model''s max seq len (32768) is larger than the maximum number of tokens that can be stored in KV cache (9120).'
