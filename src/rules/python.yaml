# Python itself, and small libraries that every kind of job uses.
rules:
  # Warnings.
  - name: python-future-warning
    means: noise
    tag: FutureWarning
    fallback: true
    header: 'FutureWarning: *$'
    examples:
      - '/opt/env/lib/python3.11/site-packages/lib/io.py:31: FutureWarning: The default of `fast` will change.'

  - name: python-deprecation-category
    means: noise
    tag: deprecation
    fallback: true
    header: '(?:Deprecat|RemovedIn)\w+: *$'
    examples:
      - '/opt/env/lib/python3.11/site-packages/lib/io.py:31: DeprecationWarning: The default of `fast` will change.'
    counterexamples:
      - 'train.py:31: RuntimeWarning: overflow encountered in exp'

  - name: python-deprecation-text
    means: noise
    tag: deprecation
    fallback: true
    match:
      - '\b(?:is|are|been|be|now) deprecated\b'
      - 'will be removed in (?:a future|the future|v?\d|version)'
      - '(?:is being deprecated|alias will eventually be removed|Usage of deprecated |are no longer recommended|was removed and now has no effect|This will be an error in PyTorch)'
    level: [warning]
    continues:
      - '^(?:See https://hydra\.cc/|See \{url\} for more)'
    examples:
      - '/opt/env/lib/python3.11/site-packages/lib/models.py:208: UserWarning: The parameter ''pretrained'' is deprecated since 0.13'
    counterexamples:
      - 'ValueError: `fast` is deprecated'

  # Some libraries log with no header.
  - name: python-deprecation-bare
    means: noise
    tag: deprecation
    fallback: true
    match: '^(?!\S*(?:Error|Exception): ).*\b(?:is|are) deprecated and will be removed in '
    level: [none, info]
    examples:
      - 'The `fast` argument is deprecated and will be removed in v6.'
    counterexamples:
      - 'ValueError: `fast` is deprecated and will be removed in v6.'

  - name: python-packaging-warnings
    means: noise
    tag: libraries
    fallback: true
    header: '(?:RequestsDependencyWarning|NotOpenSSLWarning|UnsupportedFieldAttributeWarning|TqdmExperimentalWarning|ResourceWarning): *$'
    examples:
      - '/opt/env/lib/python3.9/site-packages/urllib3/__init__.py:35: NotOpenSSLWarning: urllib3 v2 only supports OpenSSL 1.1.1+'

  - name: python-library-escapes
    means: noise
    tag: libraries
    match: 'invalid escape sequence'
    header: '-packages[/\\].*Warning: *$'
    examples:
      - '/opt/env/lib/python3.12/site-packages/lib/io.py:31: SyntaxWarning: invalid escape sequence'
    counterexamples:
      - 'train.py:31: SyntaxWarning: invalid escape sequence'

  - name: python-warning-source
    means: noise
    tag: warnings
    fallback: true
    match: '^warnings\.warn\('
    examples:
      - 'warnings.warn('

  - name: python-leaked-resources
    means: noise
    tag: shutdown
    match:
      - '(?:resource|semaphore)_tracker: There appear to be \d+ leaked'
      - '^resource_tracker: \S+: FileNotFoundError'
    examples:
      - '/usr/lib/python3.11/multiprocessing/resource_tracker.py:254: UserWarning: resource_tracker: There appear to be 2 leaked semaphore objects to clean up at shutdown'

  - name: python-library-chatter
    means: noise
    tag: libraries
    match:
      - '^(?:NumExpr defaulting to \d+ threads|Note: (?:NumExpr detected|detected \d+ virtual cores))'
      - '^(?:Matplotlib is building the font cache|generated new fontManager|findfont: )'
      - '^(?:IProgress not found\. Please update jupyter|A new version of Albumentations is available|Hello from the pygame community)'
      - '^(?:numpy\.(?:dtype|ufunc) size changed, may indicate binary|A NumPy version >=\S+ and <\S+ is required for this version of SciPy|Setuptools is replacing distutils)'
      - '^os\.fork\(\) was called\. os\.fork\(\) is incompatible with multithreaded'
      - '^Protobuf gencode version \S+ is exactly one major version older'
      - '^Gym has been unmaintained since'
      - '^(?:libpng warning: iCCP: |PNG warning: iCCP: )'
      - '^compiletime version [\d.]+ of module .* does not match runtime'
      - '^(?:Pandas requires version \S+ or newer of|h5py is running against HDF|Unable to import Axes\dD|FigureCanvasAgg is non-interactive)'
      - '^(?:Field "\w+" (?:in \w+ )?has conflict with protected namespace|Valid config keys have changed in V)'
      - '^(?:Building prefix dict from the default|Prefix dict has been built succes|(?:Loading model from|Dumping model to file) cache \S+jieba\.cache|Loading model cost [\d.]+ seconds)'
      - '^pygame [\d.]+ \(SDL '
    continues:
      - '^(?:Please upgrade to Gymnasium|Users of this version of Gym|See the migration guide at)'
      - '^(?:You may be able to resolve this warning by setting `model_config|\* ''\w+'' has been (?:removed|renamed))'
    examples:
      - 'INFO:numexpr.utils:NumExpr defaulting to 8 threads.'
      - |
        Valid config keys have changed in V2:
        * 'fields' has been removed

  - name: python-library-debugging
    means: noise
    tag: libraries
    match:
      - '^(?:Starting new HTTPS? connection \(\d+\): |Popen\(\[''git'', |Creating converter from \d+ to \d+$|STREAM b''\w{4}'' \d+ \d+$)'
      - '^(?:Attempting to (?:acquire|release) lock \d+ on |Lock \d+ (?:acquired on |released on ))'
      - '^(?:Loading faiss(?: with AVX\w+ support)?\.|Successfully loaded faiss|Could not load library with AVX\w+ support)'
      - '^\[nltk_data\] +(?:Downloading package|Package \w+ is already up-to|Unzipping |\S+\.\.\.$|date!$)'
    examples:
      - 'DEBUG:urllib3.connectionpool:Starting new HTTPS connection (1): example.org:443'
      - '[nltk_data]   Package punkt is already up-to-date!'

  - name: python-pip
    means: noise
    tag: pip
    match:
      - '^Requirement already satisfied: '
      - '^\[notice\] (?:A new release of pip|To update, run)'
      - '^(?:WARNING: )?(?:Running pip as the ''root'' user|You are using pip version )'
      - '^(?:You should consider upgrading via the |Defaulting to user installation because)'
      - '^(?:Using cached|Downloading) \S+\.whl(?:\.metadata)? \([\d.]+ [kMG]?B\)$'
      - '^(?:Installing collected packages: |Looking in indexes: http|Building wheels for collected packages: )'
    examples:
      - 'Requirement already satisfied: numpy in /opt/env/lib/python3.11/site-packages (2.1.0)'
      - 'Using cached einops-0.8.0-py3-none-any.whl (43 kB)'

  # Tracebacks that do not end the program.
  - name: python-ignored-exception
    means: handled
    match:
      - '^Exception ignored (?:in|on|while|when)\b'
      - '^Error in atexit\._run_exitfuncs:'
      - '^--- Logging error ---$'
      - '^Error processing line \d+ of \S+\.pth:'
      - '^Error in sys\.excepthook:$'
      - '^(?:Could not load bitsandbytes native library|bitsandbytes library load error: )'
      - '^\d+ fits failed with the following error:$'
      - 'for these parameters will be set to \w+\. Details:$'
    examples:
      - 'Exception ignored in: <function Pool.__del__ at 0x7f00aa>'
      - 'Error in sys.excepthook:'
      - '5 fits failed with the following error:'

  # Some releases of xFormers print no traceback after it.
  - name: python-triton-missing
    means: handled
    as: if-caught
    match: '^A matching Triton is not available'
    examples:
      - 'A matching Triton is not available, some optimizations will not be enabled'

  - name: python-thread-exception
    means: handled
    as: unsure
    fallback: true
    match:
      - '^Exception in thread .*:$'
      - '^(?:Task|Future) exception was never retrieved$'
      - '^Detailed Traceback:$' # AutoGluon, of a model that it skips
    continues: '^future: <'
    examples:
      - 'Task exception was never retrieved'
      - 'Detailed Traceback:'
      - 'Exception in thread Thread-3 (_pin_memory_loop):'

  - name: python-cleanup-failed
    means: handled
    in: traceback
    match:
      - 'Device or resource busy: ''\S*\.nfs'
      - 'Directory not empty: ''\S*pymp-'
      - 'KeyError: ''(?:/dev/shm/joblib_memmapping_folder|/(?:loky|mp)-\w+''|/psm_\w+'')'
    examples:
      - 'OSError: [Errno 16] Device or resource busy: ''.nfs00000000000a1b2c00000001'''

  - name: python-optional-import
    means: handled
    in: traceback
    match:
      - 'AttributeError: _ARRAY_API not found'
      - '''MessageFactory'' object has no attribute ''GetPrototype''$'
    examples:
      - 'AttributeError: _ARRAY_API not found'

  - name: python-carrying-on
    means: recovery
    match: '(?i)^(?!.*\b(?:not|no more|stop|stopped|giving up|aborting|exiting)\b).*\b(?:retrying|will retry|trying again|falling back|continuing|skipping (?:it|th[aei]\w*|batch|sample|example|file))\b'
    examples:
      - 'Retrying in 5 seconds (attempt 2 of 4)'
      - 'Falling back to the eager model'
      - 'Skipping batch 12'
    counterexamples:
      - 'Not retrying'
      - 'Failed after retrying 4 times, giving up'
      - 'Skipping registering GPU devices...'

  - name: python-logged-and-survived
    means: handled
    as: if-caught
    fallback: true
    match: '(?i)\b(?:retrying|will retry|trying again|skipping|ignoring|continuing|will continue|carry on|falling back|from scratch)\b'
    level: [error]
    examples:
      - '2025-03-01 10:20:30,000 ERROR loader: Could not read shard 4, skipping it'
    counterexamples:
      - '2025-03-01 10:20:30,000 ERROR loader: Could not read shard 4'

  # Ends with no ordinary traceback.
  - name: python-fatal-abort
    means: wrapper
    match: '^Fatal Python error: Aborted'
    examples:
      - 'Fatal Python error: Aborted'

  - name: python-fatal-signal
    means: error
    match: '^Fatal Python error: (?:Segmentation fault|Bus error|Illegal instruction)'
    advice: >-
      Native code crashed. The thread marked as current shows the Python line that called it.
    source: https://docs.python.org/3/library/faulthandler.html
    examples:
      - 'Fatal Python error: Segmentation fault'

  - name: python-fatal
    means: error
    match:
      - '^Fatal Python error: '
      - '^Windows fatal exception: (?:access violation|stack overflow)'
    examples:
      - 'Fatal Python error: init_fs_encoding: failed to get the Python codec of the filesystem encoding'

  - name: python-extension-list
    means: noise
    tag: crash report
    match: '^Extension modules: \w'
    examples:
      - 'Extension modules: numpy._core._multiarray_umath, torch._C (total: 2)'

  - name: python-empty-argument
    means: error
    fallback: true
    match:
      - '^\S+: error: argument (?<option>\S+): expected (?:one|at least one) argument$'
      - '^\S+: error: argument (?<option>\S+): invalid \w+ value: ''''$'
    advice: >-
      {option} got no value. In a script, that usually means that a shell variable is empty or not set.
    source: reproduced with Python 3.12
    examples:
      - 'train.py: error: argument --lr: expected one argument'

  - name: python-blank-argument
    means: error
    fallback: true
    match: '^\S+: error: unrecognized arguments:$'
    advice: >-
      The script got an argument that is blank. Look for a space after a backslash at the end of a line, or an
      empty variable in quotes.
    source: reproduced with Python 3.12
    examples:
      - 'train.py: error: unrecognized arguments:'

  - name: python-unknown-argument
    means: error
    fallback: true
    match: '^\S+: error: unrecognized arguments: \S'
    advice: >-
      Compare them with the usage above: _ and - differ, a switch takes no value, and a launcher's own options
      go before the script's name.
    source: reproduced with Python 3.12
    examples:
      - 'train.py: error: unrecognized arguments: --batch_size 8'

  - name: python-bad-arguments
    means: error
    fallback: true
    match:
      - '^\S+: error: (?:the following arguments are required|ambiguous option|one of the arguments)'
      - '^\S+: error: argument \S+: '
      - '^FATAL Flags parsing error: '
      - '^\S+: error: too few arguments$'
      - '^Error: (?:Missing (?:option|argument) |No such (?:option:|command) |Invalid value for )[''"-]'
    examples:
      - 'train.py: error: the following arguments are required: --data'
      - 'Error: Missing option ''--data''.'

  - name: python-no-script
    means: error
    as: unstarted
    match: 'python[\w.]*: can''t open file '
    advice: >-
      A relative path starts from {job_folder}: for sbatch, the one that it was submitted
      from. Change to the script's folder first, or give the whole path.
    source: sbatch(1)
    examples:
      - 'python3: can''t open file ''/srv/job/trian.py'': [Errno 2] No such file or directory'

  - name: python-no-module
    means: error
    as: unstarted
    match: 'python[\w.]*: (?:No module named |Error while finding module specification)'
    advice: >-
      python -m looks in {job_folder}, then in this interpreter's packages. Check both, and
      give a module's name with no .py.
    source: reproduced with Python 3.12
    examples:
      - '/opt/env/bin/python3: No module named trainer'

  - name: python-loss-not-finite
    means: error
    match:
      - '^Loss is (?:nan|-?inf), stopping training'
      - '^(?:WARNING: )?non-finite loss, ending training'
    alert: nan
    text: >-
      The loss stopped being finite, and the script ended the training.
    examples:
      - 'Loss is nan, stopping training'
      - 'WARNING: non-finite loss, ending training  tensor([nan, 0.1])'

  - name: python-loss-not-finite-raised
    means: error
    in: traceback
    match:
      - '(?i)Error: +(?:the )?(?:\w+ )?loss (?:is|became|becomes?|was) (?:nan|inf|not finite)'
      - '(?i)Error: +(?:nan|non-finite) loss\b'
      - 'LossTensor is inf or nan'
      - 'Model diverged with loss = NaN'
    alert: nan
    text: The loss stopped being finite, and the script raised an error.
    examples:
      - 'FloatingPointError: Loss became infinite or NaN at iteration=120!'
      - 'AssertionError: loss is nan'

  - name: python-loss-not-finite-said
    means: text
    fallback: true
    match:
      - '(?i)^(?!\S*(?:Error|Exception): ).*(?<!\bno |\bif |\bfor |\bon )\b(?:nan loss|nan/inf loss|nan or inf loss|non-finite loss) (?:detected|encountered|at (?:step|epoch|batch|iter))'
      - '(?i)^(?!\S*(?:Error|Exception): ).*(?<!\bno )\bnan (?:detected|encountered) in (?:the )?loss\b'
      - '(?i)^(?!\S*(?:Error|Exception): ).*(?<!\bif |\bif the |\bwhen |\bwhen the )\bloss (?:is nan|became nan)(?:$|[.,!]| at | in )'
    alert: nan
    text: The script reports a loss that is not finite.
    examples:
      - 'NaN loss detected at step 120, skipping the batch'
      - 'iteration 120, loss is nan'
    counterexamples:
      - 'No NaN loss detected'
      - 'will stop if the loss is nan'
      - 'ValueError: NaN loss detected'

  # A script that catches its own exception may print no more than this.
  - name: python-training-failed
    means: error
    as: unsure
    fallback: true
    match: '^\W{0,8}(?:Training failed(?: with (?:error|exception))?|Error during training|Fine-tuning failed): [^\d\s]'
    examples:
      - 'Training failed: CUDA out of memory. Tried to allocate 2.00 GiB'
    counterexamples:
      - 'Training failed: 0'

  - name: python-interrupted
    means: stop
    in: traceback
    match: '^KeyboardInterrupt\b'
    explains: '^Interrupted: |pickle data was truncated|Ran out of input|^BrokenPipeError|^DataLoader worker .*exited unexp'
    examples:
      - 'KeyboardInterrupt'

  - name: python-child-failed
    means: wrapper
    in: traceback
    match: 'CalledProcessError: Command .*(?:python|torchrun|deepspeed|accelerate|ninja|\.py\b)'
    examples:
      - 'subprocess.CalledProcessError: Command ''[''/opt/env/bin/python'', ''train.py'']'' returned non-zero exit status 1.'

  - name: python-pool-broken
    means: victim
    in: traceback
    match: 'BrokenProcessPool: '
    examples:
      - 'concurrent.futures.process.BrokenProcessPool: A process in the process pool was terminated abruptly while the future was running or pending.'

  # Hydra.
  - name: python-hydra-hint
    means: detail
    in: traceback
    match: '^Set the environment variable HYDRA_FULL_ERROR=1'
    examples:
      - 'Set the environment variable HYDRA_FULL_ERROR=1 for a complete stack trace.'

  - name: python-hydra-migration
    means: noise
    tag: deprecation
    match:
      - '^(?:The version_base parameter is not specified|Future Hydra versions will no longer change working)'
      - 'Defaults list is missing `_self_`'
    continues: '^(?:Please specify a compatability version|Will assume defaults for version|See https://hydra\.cc/|@hydra\.main\()'
    examples:
      - |
        The version_base parameter is not specified.
        Will assume defaults for version 1.1

  - name: python-hydra-multirun
    means: keep
    starts: launcher
    match: '\[HYDRA\]\s+#\d+ : (?<title>\S.*)'
    examples:
      - '[2025-03-01 10:20:30,000][HYDRA]  #3 : model=small'

  - name: python-hydra-failed
    means: wrapper
    as: announcement
    match: '^Error executing job with overrides: '
    examples:
      - 'Error executing job with overrides: [''model=small'']'

  - name: python-hydra-configuration
    means: error
    match:
      - '^Could not override ''[^'']+''\.'
      - '^Cannot find primary config '''
      - '^In ''[^'']+'': Could not (?:find|load|override) '''
      - '^Error locating target '''
    continues: '^To append to your (?:config|default list) use '
    examples:
      - |
        Could not override 'model.depth'.
        To append to your config use +model.depth=4

  - name: python-hydra-target
    means: error
    vague: true
    match: '^(?:[\w.]+InstantiationException: )?Error in call to target ''[^'']+'':$'
    continues: '^full_key: '
    examples:
      - |
        Error in call to target 'nets.Tiny':
        full_key: model

  # Failures with advice.
  - name: python-numpy-abi
    means: clue
    match: '^A module that was compiled using NumPy 1\.x cannot be run in'
    continues: '^(?:NumPy [\d.]+ as it may crash|versions of NumPy, modules must|Some module may need to rebuild|If you are a user of the module|downgrade to ''numpy<2''|We expect that some modules)'
    headline: A module that was compiled using NumPy 1.x cannot be run in this NumPy
    explains: 'multiarray\w* failed to import|umath failed to import|Numpy is not available'
    advice: >-
      A compiled package was built for NumPy 1 and cannot run with NumPy 2. Upgrade that package, or install
      "numpy<2".
    source: numpy/core/_multiarray_umath.py in NumPy 2.5
    examples:
      - |
        A module that was compiled using NumPy 1.x cannot be run in
        NumPy 2.1.0 as it may crash. To support both 1.x and 2.x

  - name: python-numpy-alias
    means: error
    in: traceback
    match: 'module ''numpy'' has no attribute ''(?:float|int|bool|object|str|complex)'''
    continues: '^(?:`np\.\w+` was a deprecated alias|The aliases was originally deprecated)'
    examples:
      - 'AttributeError: module ''numpy'' has no attribute ''float''.'

  - name: python-missing-module
    means: error
    in: traceback
    fallback: true
    match: 'ModuleNotFoundError: No module named ''(?!tensorflow\.contrib)(?<module>[\w.]+)'''
    advice: >-
      This interpreter cannot import {module}. Check that the job activates the right environment, and install
      the package there or put your own code on PYTHONPATH.
    source: https://docs.python.org/3/library/exceptions.html#ModuleNotFoundError
    examples:
      - 'ModuleNotFoundError: No module named ''einops'''

  - name: python-main-guard
    means: error
    in: traceback
    match: 'An attempt has been made to start a new process before the'
    advice: >-
      Each worker imports the script again and starts more workers. Put the script's work under if __name__ ==
      '__main__':.
    source: multiprocessing/spawn.py in Python 3.12
    examples:
      - 'RuntimeError: An attempt has been made to start a new process before the'

  - name: python-disk-full
    means: error
    in: traceback
    fallback: true
    match:
      - 'No space left on device'
      - 'Disk quota exceeded'
    advice: >-
      The file system or your quota on it is full. Free some space, or move checkpoints, caches and TMPDIR
      elsewhere.
    source: errno(3)
    examples:
      - 'OSError: [Errno 28] No space left on device'

  # Scripts that say they are done.
  - name: python-finished
    means: success
    fallback: true
    match:
      - '(?i)^(?:[\w.]+: )?\W{0,8}(?:training complete|training finished|training done|training is (?:complete|finished|done)|training has (?:complete|finished)|fine-?tuning complete|fine-?tuning finished)d?(?: successfully)?(?:\W*$|[!.,] | in \d| after \d)'
      - '(?i)^\W{0,8}(?:finished training|done training)\W*$'
    examples:
      - 'Training complete in 12m 5s'
      - 'Finished Training'
    counterexamples:
      - 'Training finished epoch 3'

  # Common mistakes. These are fallbacks, so that advice alone does not make a line the headline of a chain.
  - name: python-unexpanded-path
    means: error
    in: traceback
    fallback: true
    match: 'No such file or directory: ''(?<path>(?:~|\$)[^'']*)'''
    advice: >-
      Only a shell expands the start of {path}. Use os.path.expanduser or os.path.expandvars, or leave it
      unquoted on the command line.
    source: reproduced with Python 3.12
    examples:
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''~/data/train.csv'''

  - name: python-relative-path
    means: error
    in: traceback
    fallback: true
    match:
      - 'No such file or directory: ''(?![/\\]|\w+:)(?<path>[^'']*[/.][^'']*)'''
      - 'Parent directory (?![/\\]|\w:)(?<path>\S+) does not exist'
      - '(?:^|\s)(?![/\\]|\w+:)(?<path>[^\s;]+); No such file or directory'
    advice: >-
      {path} is relative, so it starts from {job_folder}, not from the script's. Run from the
      right folder, or give the whole path; a folder to write in must exist.
    source: reproduced with Python 3.12
    examples:
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''../data/train.csv'''
      - 'NotFoundError: data/a.tfrecord; No such file or directory'
    counterexamples:
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''/srv/data/train.csv'''
      - 'FileNotFoundError: [Errno 2] No such file or directory: ''ffmpeg'''
      - 'NotFoundError: gs://data/a.tfrecord; No such file or directory'

  - name: python-name-gone
    means: error
    in: traceback
    fallback: true
    match: 'cannot import name ''(?<name>\w+)'' from ''(?<module>[\w.]+)'' \(.*(?:site|dist)-packages'
    advice: >-
      The installed version of {module} has no {name}, so it is older or newer than the code expects. Install
      the version that the code was written for.
    source: reproduced with Python 3.12
    examples:
      - 'ImportError: cannot import name ''AdamW'' from ''transformers'' (/opt/env/lib/python3.11/site-packages/transformers/__init__.py)'
    counterexamples:
      - 'ImportError: cannot import name ''Net'' from ''model'' (/srv/job/model.py)'

  - name: python-old-system-library
    means: error
    in: traceback
    fallback: true
    match: 'version `(?<version>(?:GLIBCXX|CXXABI)_[\d.]+)'' not found'
    advice: >-
      The libstdc++ that was loaded is too old to have {version}. Put a newer one first in LD_LIBRARY_PATH, such
      as that of the conda environment or of a compiler module.
    source: https://github.com/ContinuumIO/anaconda-issues/issues/13100
    examples:
      - 'ImportError: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.29'' not found (required by /opt/env/lib/ops.so)'

  - name: python-not-picklable
    means: error
    in: traceback
    fallback: true
    match:
      - 'Can''t (?:pickle|get) local object '
      - 'Can''t pickle <function <lambda>'
    advice: >-
      Lambdas and nested functions or classes cannot be saved or sent to a spawned worker. Define this one at
      the top level of a module.
    source: reproduced with Python 3.12
    examples:
      - 'AttributeError: Can''t pickle local object ''main.<locals>.collate'''

  - name: python-pointer-file
    means: error
    in: traceback
    fallback: true
    match:
      - 'invalid load key, ''v''\.'
      - 'deserializing header: (?:header too large|HeaderTooLarge)'
    advice: >-
      The file is probably a Git LFS pointer or a web page rather than the weights. Look at its size, and run
      git lfs pull or download it again.
    source: reproduced with Python 3.12 and safetensors 0.8
    examples:
      - '_pickle.UnpicklingError: invalid load key, ''v''.'

  - name: python-file-cut-short
    means: error
    in: traceback
    fallback: true
    match:
      - 'EOFError: Ran out of input'
      - 'pickle data was truncated'
      - 'deserializing header: (?:incomplete metadata|MetadataIncompleteBuffer)'
    advice: >-
      The data ends too soon. A file may be half written, by a save or download that was cut short or by another
      rank that is still at it.
    source: reproduced with Python 3.12 and safetensors 0.8
    examples:
      - 'EOFError: Ran out of input'

  - name: python-not-json
    means: error
    in: traceback
    fallback: true
    match: 'JSONDecodeError: Expecting value: line 1 column 1 \('
    advice: >-
      The text is empty, or not JSON at all: an error page or a Git LFS pointer, say. Print its first bytes.
    source: reproduced with Python 3.12
    examples:
      - 'json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)'

  - name: python-json-lines
    means: error
    in: traceback
    fallback: true
    match: 'JSONDecodeError: Extra data: line 2 column 1 '
    advice: >-
      The file has a JSON value on each line. Parse it one line at a time.
    source: reproduced with Python 3.12
    examples:
      - 'json.decoder.JSONDecodeError: Extra data: line 2 column 1 (char 90)'

  - name: python-array-in-json
    means: error
    in: traceback
    fallback: true
    match: 'Object of type (?:float\d\d|int\d\d|ndarray|Tensor|EagerTensor|ArrayImpl) is not JSON serializable'
    advice: >-
      json takes only Python's own numbers and lists. Convert the value with float() or .tolist().
    source: reproduced with Python 3.12
    examples:
      - 'TypeError: Object of type float32 is not JSON serializable'

  - name: python-locale
    means: error
    in: traceback
    fallback: true
    match: 'Unicode(?:En|De)codeError: ''(?:ascii|charmap|gbk|cp\d+)'' codec can''t'
    advice: >-
      Unless the code names one, the encoding is that of the job's locale. Set PYTHONUTF8=1, or pass
      encoding='utf-8'.
    source: reproduced with Python 3.12
    examples:
      - 'UnicodeDecodeError: ''ascii'' codec can''t decode byte 0xe2 in position 9: ordinal not in range(128)'

  - name: python-numpy-broadcast
    means: error
    in: traceback
    fallback: true
    match: 'operands could not be broadcast together with shapes '
    advice: >-
      Shapes are lined up from the last dimension, and each pair must be equal or hold a 1. Add an axis with [:,
      None] if they should line up from the first.
    source: reproduced with NumPy 2.5
    examples:
      - 'ValueError: operands could not be broadcast together with shapes (8,3) (8,)'

  - name: python-numpy-ragged
    means: error
    in: traceback
    fallback: true
    match: 'The requested array has an inhomogeneous shape'
    advice: >-
      The items differ in length, which NumPy has refused since 1.24. Pad them, or pass dtype=object.
    source: reproduced with NumPy 2.5
    examples:
      - 'ValueError: setting an array element with a sequence. The requested array has an inhomogeneous shape after 1 dimensions.'

  - name: python-numpy-memory
    means: error
    in: traceback
    fallback: true
    match: 'MemoryError: Unable to allocate .* for an array with shape'
    advice: >-
      This is host RAM, not the GPU's. Use float32 or a smaller type, work in batches, or map the file with
      mmap_mode.
    source: reproduced with NumPy 2.5
    examples:
      - 'numpy._core._exceptions._ArrayMemoryError: Unable to allocate 90.0 GiB for an array with shape (110000, 110000) and data type float64'

  - name: python-numpy-binary
    means: error
    in: traceback
    fallback: true
    match: 'numpy\.(?:dtype|ndarray|ufunc) size changed, may indicate binary incompatibility'
    advice: >-
      The compiled package that the traceback ends in was built for another NumPy. Upgrade both; if that package
      has no build for NumPy 2, install "numpy<2".
    source: https://github.com/CWRUChielLab/axographio/issues/8
    examples:
      - 'ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject'
