# JAX and Orbax. XLA's own messages are in tensorflow.yaml.
rules:
  - name: jax-other-backends
    means: noise
    tag: JAX backends
    starts: process
    match:
      - '^Unable to initialize backend ''(?:rocm|tpu|tpu_driver|plugin|METAL)'''
      - '^Unable to initialize backend ''(?:cuda|gpu)'': (?:module ''jaxlib\.xla_extension'' has no attribute ''GpuAllocatorConfig''|(?:Not found|NOT_FOUND): Could not find registered platform)'
      - '^(?:Starting the local TPU driver|Remote TPU is not linked into jax)'
    examples:
      - 'INFO:jax._src.xla_bridge:Unable to initialize backend ''tpu'': INTERNAL: Failed to open libtpu.so: libtpu.so: cannot open shared object file'
    counterexamples:
      - 'RuntimeError: Unable to initialize backend ''tpu'': INTERNAL'

  - name: jax-cpu-only-build
    means: warning
    starts: process
    match: '^An NVIDIA GPU may be present on this machine, but a CUDA-enabled jaxlib is not installed'
    alert: cpu-fallback
    text: >-
      JAX runs on the CPU: the machine has an NVIDIA GPU, but JAX's CUDA plugin is not installed. Install
      jax[cuda12] or a later extra.
    unless: gpu-used
    examples:
      - 'WARNING:jax._src.xla_bridge:An NVIDIA GPU may be present on this machine, but a CUDA-enabled jaxlib is not installed. Falling back to cpu.'

  - name: jax-cuda-failed
    means: warning
    match: '^CUDA backend failed to initialize: (?<reason>[^.(]*[^.( ])'
    alert: cpu-fallback
    text: >-
      JAX runs on the CPU, as its CUDA backend did not start: {reason}.
    unless: gpu-used
    examples:
      - 'CUDA backend failed to initialize: Unable to load cuDNN. Is it installed? (Set TF_CPP_MIN_LOG_LEVEL=0 and rerun for more info.)'

  - name: jax-no-accelerator
    means: warning
    starts: process
    match: '^No GPU/TPU found, falling back to CPU'
    alert: cpu-fallback
    text: >-
      The machine has a GPU, but JAX did not find it and runs on the CPU.
    requires: gpu-found
    unless: gpu-used
    examples:
      - 'WARNING:absl:No GPU/TPU found, falling back to CPU. (Set TF_CPP_MIN_LOG_LEVEL=0 and rerun for more info.)'

  - name: jax-plugin-failed
    means: handled
    match: '^Jax plugin configuration error: '
    examples:
      - 'ERROR:jax._src.xla_bridge:Jax plugin configuration error: Exception when calling jax_plugins.xla_cuda12.initialize()'

  - name: jax-peer-lost
    means: victim
    match: '^Terminating process because the JAX distributed service'
    advice: >-
      Another process of the job most likely died first. Look for the earliest error in the others' logs.
    source: https://github.com/jax-ml/jax/pull/39095
    examples:
      - 'F0301 10:20:30.000100 4101 client.h:80] Terminating process because the JAX distributed service detected fatal errors.'

  # Orbax narrates every step of every save. The lines that start and finish one stay.
  - name: jax-orbax-threads
    means: noise
    tag: Orbax
    match:
      - '^(?:\[process=\d+\])?\[thread=[^\]]+\](?:\[[^\]]+\])* (?:Failed to get flag value|CheckpointManager |Using barrier_sync_fn|No Save Finalize thread|Wrote \d+ array_metadata|Background save thread (?:started|done)|Starting CheckpointManager|(?:Done (?:with )?w|W)aiting for |\d+ Handler Commit operations|Skipped cross-host|No errors found|Initiated |Saved? Finalize|Finished saving checkpoint)'
      - '^\[process=\d+\] (?:/jax/|Started (?:async )?saving checkpoint)'
    examples:
      - '[process=0][thread=async_save] Background save thread done.'
    counterexamples:
      - '[process=0] Saving checkpoint at step 500'

  - name: jax-orbax-internals
    means: noise
    tag: Orbax
    match:
      - '^(?:Created BasePyTreeCheckpointHandler|Deferred registration for item|Initialized registry DefaultCheckpointHandlerRegistry|orbax-checkpoint version: |Using ThreadSafeKeyValueSignalingClient|Transferring arrays to host memory|Finished blocking save)'
      - '^(?:Wrote|Read|Updated) (?:Checkpoint)?Metadata='
      - '^(?:Creating tmp directory|Renaming) \S+orbax-checkpoint-tmp'
      - '^(?:Deleting|Preserving) Checkpoint\[step='
      - '^\{''step'': \d+, ''event_type'': ''(?:save|restore)'''
    examples:
      - 'Renaming out/500.orbax-checkpoint-tmp-3 to out/500'

  # Exceptions.
  - name: jax-filtered-frames
    means: detail
    in: traceback
    match:
      - '^For simplicity, JAX has removed its internal frames'
      - '^The stack trace below excludes JAX-internal frames'
      - '^The preceding is the original exception that occurred, unmodified'
      - '^-{20}$'
      - '^See https://(?:jax\.readthedocs\.io|docs\.jax\.dev)/en/latest/errors\.html'
    examples:
      - 'For simplicity, JAX has removed its internal frames from the traceback of the following exception. Set JAX_TRACEBACK_FILTERING=off to include these.'

  - name: jax-out-of-memory
    means: error
    in: traceback
    match: 'RESOURCE_EXHAUSTED: Out of memory (?:while trying to allocate|allocating) (?<size>[\d.]+ ?\w+)'
    advice: >-
      XLA could not allocate {size}. Use a smaller batch; if other JAX or TensorFlow processes share the GPU,
      set XLA_PYTHON_CLIENT_PREALLOCATE=false, as each reserves most of it.
    source: https://github.com/jax-ml/jax/blob/main/docs/gpu_memory_allocation.rst
    examples:
      - 'jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 4294967296 bytes.'

  - name: jax-traced-condition
    means: error
    in: traceback
    match:
      - 'TracerBoolConversionError: '
      - 'ConcretizationTypeError: '
    advice: >-
      Python needs a concrete value here, but under jit it is only traced. Use jnp.where or lax.cond, or mark
      the argument as static.
    source: jax/_src/errors.py in JAX 0.9
    examples:
      - 'jax.errors.TracerBoolConversionError: Attempted boolean conversion of traced array with shape bool[].'

  - name: jax-traced-numpy
    means: error
    in: traceback
    match: 'TracerArrayConversionError: '
    advice: >-
      A traced value reached NumPy inside jit, grad or vmap. Use jax.numpy there.
    source: jax/_src/errors.py in JAX 0.9
    examples:
      - 'jax.errors.TracerArrayConversionError: The numpy.ndarray conversion method __array__() was called on traced array with shape float32[4]'

  - name: jax-leaked-tracer
    means: error
    in: traceback
    match: 'UnexpectedTracerError: '
    advice: >-
      A transformed function stored one of its values outside itself. Return the value instead.
    source: jax/_src/errors.py in JAX 0.9
    examples:
      - 'jax.errors.UnexpectedTracerError: Encountered an unexpected tracer.'

  # Common mistakes. These are fallbacks, so that advice alone does not make a line the headline of a chain.
  - name: jax-matrix-shapes
    means: error
    in: traceback
    fallback: true
    match: 'dot_general requires contracting dimensions to have the same shape, got \((?<left>\d+),\) and \((?<right>\d+),\)'
    advice: >-
      In a matrix product, the left side has {left} columns and the right side {right} rows. Check that the
      weights were initialised with an input as wide as this one, and the order of the operands.
    source: reproduced with JAX 0.9
    examples:
      - 'TypeError: dot_general requires contracting dimensions to have the same shape, got (3,) and (2,).'

  - name: jax-broadcast
    means: error
    in: traceback
    fallback: true
    match: '[Ii]ncompatible shapes for broadcasting: '
    advice: >-
      Shapes are lined up from the last dimension, and each pair must be equal or hold a 1. Add an axis with [:,
      None] if they should line up from the first.
    source: reproduced with JAX 0.9
    examples:
      - 'TypeError: add got incompatible shapes for broadcasting: (2, 3), (2, 4).'

  - name: jax-loss-not-scalar
    means: error
    in: traceback
    fallback: true
    match: 'Gradient only defined for scalar-output functions'
    advice: >-
      Return the mean of the losses, and pass has_aux=True if the function returns more than the loss.
    source: reproduced with JAX 0.9
    examples:
      - 'TypeError: Gradient only defined for scalar-output functions. Output had shape: (2,).'

  - name: jax-donated
    means: error
    in: traceback
    fallback: true
    match:
      - 'Array has been deleted'
      - 'Buffer has been deleted or donated'
    advice: >-
      The array was probably given away through a jitted function's donate_argnums. Use the value that the call
      returned.
    source: reproduced with JAX 0.9
    examples:
      - 'RuntimeError: Array has been deleted with shape=float32[2].'
