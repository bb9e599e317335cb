# The shell, the C++ runtime, environment modules and IDEs.
rules:
  # How the shell reports a signal. Scripts kill their own helpers, and those reports do not count.
  - name: shell-killed
    means: error
    match:
      - '^Killed$'
      - '^(?:已杀死|Getötet|Processus arrêté|Terminado \(killed\)|Убито|強制終了|죽었음|Morto)$'
      - 'line \d+: +\d+ Killed +(?!.*(?:nvidia-smi|tensorboard|Xvfb|[_ ]serve|\b(?:sleep|tail|watch|top|ssh|ray start|redis)\b))\S'
      - '(?:\[\d+\][+-]?(?: +\d+)?|zsh:) +[Kk]illed +.*(?:python|torchrun|deepspeed|accelerate|singularity|apptainer)'
    advice: >-
      The process got SIGKILL, most often from the kernel because the host (not the GPU) ran out of memory.
      Load less at once or ask for more RAM; dmesg confirms it.
    source: https://github.com/pytorch/pytorch/issues/8976
    examples:
      - 'Killed'
      - 'run.sh: line 9:  4101 Killed                  python train.py'
      - 'run.sh: line 9:  4101 Killed                  $COMMAND'
    counterexamples:
      - 'run.sh: line 12:  4090 Killed                  nvidia-smi -l 5'
      - 'run.sh: line 12:  4090 Killed                  python -m vllm.entrypoints.openai.api_server'

  - name: shell-illegal-instruction
    means: error
    match:
      - '^Illegal instruction(?:: \d+| +\(.*\).*)?$'
      - '(?:line \d+: +\d+|\[\d+\][+-]?(?: +\d+)?|^zsh:) +[Ii]llegal (?:hardware )?instruction'
    advice: >-
      A library was probably built for instructions, such as AVX, that this processor lacks. Use a newer
      node, or a build made for this one.
    source: https://github.com/tensorflow/tensorflow/issues/19584
    examples:
      - 'Illegal instruction (core dumped)'
      - 'zsh: illegal hardware instruction  python train.py'

  - name: shell-crashed
    means: error
    match:
      - '^(?:Segmentation fault|Bus error|Floating point exception)(?:: \d+| +\(core dumped\).*)?$'
      - '(?:line \d+: +\d+|\[\d+\][+-]?(?: +\d+)?|^zsh:) +(?:[Ss]egmentation fault|[Bb]us error|[Ff]loating point exception)'
      - '^(?:段错误|Speicherzugriffsfehler|Erreur de segmentation|Violación de segmento|Ошибка сегментирования|Falha de segmentação|세그멘테이션 오류)(?: *(?:\(|（).*)?$'
      - 'Caught signal \d+ \((?:Segmentation fault|Bus error|Illegal instruction|Floating point exception)'
    advice: >-
      The process crashed in native code. Rerun with PYTHONFAULTHANDLER=1 to see the Python line that it was
      on.
    source: https://docs.python.org/3/library/faulthandler.html
    examples:
      - 'Segmentation fault (core dumped)'
      - 'run.sh: line 9:  4101 Bus error               (core dumped) python train.py'
      - '段错误 (核心已转储)'
      - '[box7:4101 :0:4101] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x10)'
    counterexamples:
      - 'test 3 Segmentation fault rate 0.2'

  - name: shell-aborted
    means: wrapper
    match:
      - '^(?:Aborted(?: +\(core dumped\).*)?|Abort trap: 6)$'
      - 'line \d+: +\d+ Abort(?:ed| trap)'
      - '^zsh: (?:abort|IOT instruction)'
      - '^已放弃 ?(?:\(|（)'
      - '^\[\d+\] +\d+ (?:abort|IOT instruction)'
    examples:
      - 'run.sh: line 9:  4101 Aborted                 (core dumped) python train.py'
      - '[1]    4101 abort (core dumped)  python train.py'

  - name: shell-terminated
    means: stop
    match:
      - '^Terminated$'
      - '^User defined signal [12]$'
      - 'line \d+: +\d+ Terminated +\S*/mom_priv/'
      - '^CPU time limit exceeded'
    examples:
      - 'Terminated'

  - name: shell-no-interpreter
    means: error
    as: housekeeping
    match:
      - '\b(?:python[\d.]*|torchrun|deepspeed|accelerate|mpirun): command not found$'
      - ': \d+: (?:\S*/)?(?:python[\d.]*|torchrun|deepspeed|accelerate|mpirun): not found$'
      - ': line \d+: \S*/python[\d.]*: No such file or directory$'
    examples:
      - 'run.sh: line 4: torchrun: command not found'
      - 'run.sh: 4: python: not found'
      - 'run.sh: line 4: /opt/env/bin/python: No such file or directory'

  # As fallbacks, these say less than a missing interpreter does: the command may not have mattered.
  - name: shell-script-problem
    means: error
    as: housekeeping
    fallback: true
    level: [none]
    match:
      - ': command not found$'
      - '^\S*(?:sh|_script): \d+: \S+: not found$'
      - ': line \d+: .*: (?:No such file or directory|Permission denied)$'
    examples:
      - 'run.sh: line 2: env/bin/activate: No such file or directory'
      - 'run.sh: 2: source: not found'

  # These look like exceptions, but the script goes on in the environment that it had.
  - name: shell-conda-not-activated
    means: error
    as: housekeeping
    fallback: true
    match:
      - '^CommandNotFoundError: Your shell has not been properly configured'
      - '^CondaError: Run .conda init. before'
      - '^CondaValueError: prefix already exists'
    continues:
      - '^(?:To initialize your shell, run|\$ conda init |Currently supported shells are:|- (?:bash|cmd\.exe|fish|tcsh|xonsh|zsh|powershell)$)'
      - '^(?:See .conda init --help|IMPORTANT: You may need to close and restart)'
    examples:
      - "CondaError: Run 'conda init' before 'conda activate'"
      - |
        CommandNotFoundError: Your shell has not been properly configured to use 'conda activate'.
        To initialize your shell, run

  # Exit statuses, as IDEs and other runners print them.
  - name: shell-exit-success
    means: success
    as: exit
    match: '^Process finished with exit code 0$'
    examples:
      - 'Process finished with exit code 0'

  - name: shell-exit-failure
    means: wrapper
    match:
      - '^Process finished with exit code -?[1-9]'
      - '`conda run .*` failed\. \(See above for error\)'
      - '^Command (?:terminated by signal|exited with non-zero status) \d+$'
      - '^command terminated with exit code [1-9]\d*$'
      - '^make: \*\*\* \[.*(?:train|run|finetune)[\w-]*\] Error \d+$'
    examples:
      - 'Process finished with exit code 137 (interrupted by signal 9: SIGKILL)'
      - 'Command terminated by signal 9'
      - 'command terminated with exit code 137'

  - name: shell-status-echoed
    means: wrapper
    fallback: true
    match:
      - '(?i)^\W{0,8}(?:error\W+)?(?:(?:python|training|job|script) ){1,2}(?:failed|finished|exited|ended|completed) with (?:exit code|exit status|return code):? (?!0\b)\d+\b'
      - '^Exit Status: +(?!0\b)\d+(?: \(|$)'
    examples:
      - 'Training failed with exit code 1'
      - 'Exit Status:        271 (Linux Signal 15)'
    counterexamples:
      - 'Job finished with exit code 0'

  # Native code that gives up. The what() line after this one has the message.
  - name: shell-uncaught-exception
    means: error
    vague: true
    match: 'terminate called after throwing an instance of '
    examples:
      - 'terminate called after throwing an instance of ''std::runtime_error'''

  - name: shell-exception-text
    means: error
    fallback: true
    match: '^what\(\): +\S'
    examples:
      - 'what():  std::bad_alloc'

  - name: shell-terminate
    means: clue
    match: '^terminate called (?:without an active exception|recursively)'
    explains: 'Aborted|exitcode: -6'
    examples:
      - 'terminate called without an active exception'

  - name: shell-native-abort
    means: error
    match:
      - '^(?:double free or corruption \(|free\(\): (?:invalid|double free)|malloc\(\): (?:invalid|corrupted|unaligned|memory corruption)|corrupted (?:size vs\. prev_size|double-linked list)|munmap_chunk\(\): invalid pointer|\*\*\* stack smashing detected)'
      - '^\*\*\* Error in `[^'']+'': '
      - '^LLVM ERROR: '
      - '^(?:Intel|INTEL) (?:one)?MKL FATAL ERROR: '
      - '^[\w./-]+: \S+:\d+: .*: Assertion [`‘].*[''’] failed\.$'
    examples:
      - 'free(): invalid pointer'
      - 'python3: src/pool.c:36: grow: Assertion `size > 0'' failed.'

  - name: shell-fatal-check
    means: error
    fallback: true
    header: '\bF\d* .*(?:\.cc:\d|\.cpp:\d|\.cu:\d|\.py:\d|\.h:\d\d)'
    level: [fatal]
    examples:
      - '2025-03-01 10:20:30.000100: F tensorflow/core/framework/tensor_shape.cc:45] Check failed: NDIMS == dims() (2 vs. 3)'
      - 'F0301 10:20:30.000100  4101 syncedmem.cpp:71] Check failed: error == cudaSuccess (2 vs. 0)  out of memory'
    counterexamples:
      - 'CRITICAL:root:starting the second phase'

  # Google's signal handler, as in libtpu. A line with a prefix may be that of a worker that is replaced.
  - name: shell-signal-report
    means: error
    header: '(?:^|> |\dZ )\s*$'
    match: '^\*\*\* SIG(?:SEGV|BUS|ILL|FPE)\b.* received by PID \d+'
    examples:
      - '*** SIGSEGV (@0x10) received by PID 4101 (TID 4102) on cpu 3; stack trace: ***'
    counterexamples:
      - '*** SIGTERM received by PID 4101 (TID 4102) on cpu 3; stack trace: ***'

  # Plotting libraries that want a display, or their own thread. Both abort.
  - name: shell-no-display
    means: error
    match: '^This application failed to start because no Qt platform plugin could be initialized'
    continues: '^Available platform plugins are: '
    examples:
      - |
        This application failed to start because no Qt platform plugin could be initialized.
        Available platform plugins are: minimal, offscreen, xcb.

  - name: shell-tk-in-a-thread
    means: error
    match: 'Tcl_AsyncDelete: async handler deleted by the wrong thread$'
    advice: >-
      Tk was used from more than one thread, usually through Matplotlib. Call matplotlib.use("Agg") before
      importing pyplot.
    source: https://github.com/KittenCN/stock_prediction/issues/27
    examples:
      - 'Tcl_AsyncDelete: async handler deleted by the wrong thread'

  - name: shell-two-openmp-runtimes
    means: error
    match: '^OMP: Error #\d+: '
    examples:
      - 'OMP: Error #15: Initializing libiomp5.so, but found libomp.so already initialized.'

  # With MKL_SERVICE_FORCE_INTEL set, every process prints the same words and carries on.
  - name: shell-mkl-threading-layer
    means: clue
    match: '^Error: mkl-service \+ Intel\(R\) MKL: MKL_THREADING_LAYER=INTEL is incompatible'
    continues: '^Try to import numpy first or set the threading layer'
    explains: '(?:exit(?:ed with)? (?:status|code)|exitcode:|return code =|terminated with code) 1\b|exited unexpectedly'
    advice: >-
      MKL was told to use Intel's OpenMP after GNU's had been loaded, and ended the process. Set
      MKL_THREADING_LAYER=GNU.
    source: https://github.com/IntelPython/mkl-service/issues/14
    examples:
      - |
        Error: mkl-service + Intel(R) MKL: MKL_THREADING_LAYER=INTEL is incompatible with libgomp.so.1 library.
        Try to import numpy first or set the threading layer accordingly.

  - name: shell-openmp-no-threads
    means: error
    match: '^libgomp: Thread creation failed: '
    examples:
      - 'libgomp: Thread creation failed: Resource temporarily unavailable'

  # OpenBLAS then sends itself SIGINT, which looks like the user's doing.
  - name: shell-openblas-no-threads
    means: clue
    match: '^OpenBLAS blas_thread_init: pthread_create(?: failed|: )'
    continues: '^OpenBLAS blas_thread_init: (?:RLIMIT_NPROC|ensure that|or set a smaller)'
    explains: '^KeyboardInterrupt|SIGINT|Segmentation fault|SIGSEGV|can.t start new thread|Resource temporarily unavailable'
    advice: >-
      OpenBLAS could not start its threads within the job's limits on processes or memory. Set
      OPENBLAS_NUM_THREADS to a small number.
    source: https://github.com/OpenMathLib/OpenBLAS/issues/1668
    examples:
      - |
        OpenBLAS blas_thread_init: pthread_create failed for thread 9 of 48: Resource temporarily unavailable
        OpenBLAS blas_thread_init: RLIMIT_NPROC 256 current, 256 max

  - name: shell-symbol-lookup
    means: error
    match: 'python[\d.]*: (?:symbol lookup error|error while loading shared libraries): '
    examples:
      - 'python3: error while loading shared libraries: libpython3.11.so.1.0: cannot open shared object file: No such file or directory'

  - name: shell-container-failed
    means: error
    level: [fatal]
    match: '^(?:container creation failed: |could not open image |While checking container encryption: )'
    examples:
      - 'FATAL:   could not open image /srv/images/ml.sif: failed to retrieve path'

  - name: shell-docker-no-gpu
    means: error
    match: '^(?:docker: )?Error response from daemon: could not select device driver .*\[\[gpu'
    advice: >-
      Docker cannot hand a GPU to the container. Install the NVIDIA Container Toolkit on the host; a Docker
      that came as a snap may fail even with it.
    source: https://github.com/NVIDIA/nvidia-docker/issues/1642
    examples:
      - 'docker: Error response from daemon: could not select device driver "" with capabilities: [[gpu]].'

  # Only docker run puts its name first. Scripts ignore the failures of docker rm and the like.
  - name: shell-docker-not-started
    means: error
    as: unsure
    fallback: true
    match: '^docker: Error response from daemon: '
    examples:
      - 'docker: Error response from daemon: manifest for example/ml:9 not found.'
    counterexamples:
      - 'Error response from daemon: No such container: trainer'

  # Chatter.
  - name: shell-chatter
    means: noise
    tag: shell
    match:
      - '/libtinfo\.so\.\d: no version information available'
      - '^(?:Warning: no access to tty \(|Thus no job control in this shell)'
      - 'sh: (?:cannot set terminal process group|no job control in this shell)'
      - '^(?:Warning: )?Permanently added .* to the list of known hosts'
      - '^(?:Converting SIF file to temporary sandbox|underlay of \S+ required more than|gocryptfs not found, will not)'
    examples:
      - 'Warning: no access to tty (Bad file descriptor).'

  - name: shell-conda-trace
    means: noise
    tag: shell
    match: '^\++ (?:__conda_\w+|(?:local )?ask_conda|(?:export )?(?:_CE_(?:M|CONDA)|CONDA_(?:EXE|PYTHON_EXE|SHLVL|PREFIX\w*|DEFAULT_ENV|PROMPT_MODIFIER))=|hash -r$)'
    examples:
      - '++ export CONDA_SHLVL=1'

  - name: shell-modules
    means: noise
    tag: modules
    match:
      - '^(?:[Ll]oading|Removing|Unloading) (?!model|data|checkpoint|config|weights|schema)[\w.+-]+ version \d+\.[\w.-]+$'
      - '^Loading requirement: '
      - '^Loaded (?:module|dependency \[\S+\]): \S+/\S+$'
      - '^The following (?:have been reloaded with a version change|modules were not unloaded):'
      - '^(?:Due to MODULEPATH changes, the following|Lmod is automatically replacing |Resetting modules to system default)'
      - '^(?:Inactive Modules|Activating Modules):$'
    continues: '^(?:\d+\) \S+|\(Use "module --force purge")'
    examples:
      - |
        The following have been reloaded with a version change:
          1) gcc/11.3.0 => gcc/12.2.0
      - 'loading zlib version 1.3.1'
      - 'Loaded dependency [python3/3.11.4]: zlib/1.3'
      - |
        Inactive Modules:
          1) zlib/1.3
    counterexamples:
      - 'Loading dataset version 2.1'
