# The grammar of tracebacks: Python's own, rich's, IPython's, faulthandler's and native ones.
rules:
  # Starts.
  - name: traceback
    means: traceback
    match:
      - '^(?:\| )?Traceback \(most recent call last\):?$'
      - '^[╭┌+][─-]+ Traceback \(most recent call last\) [─-]'
      - '^[\w.]+ *Traceback \(most recent call last\)$'
    examples:
      - 'Traceback (most recent call last):'
      - '╭───── Traceback (most recent call last) ─────╮'
      - 'ValueError                 Traceback (most recent call last)'

  - name: traceback-of-worker
    means: traceback
    as: nested
    match:
      - '^Original Traceback \(most recent call last\):$'
      - '^Traceback \(most recent call last\): \(RANK \d+\)$'
    examples: ['Original Traceback (most recent call last):', 'Traceback (most recent call last): (RANK 0)']

  - name: traceback-of-group
    means: traceback
    as: group
    match: '^[+|] Exception Group Traceback \(most recent call last\):$'
    examples: ['  + Exception Group Traceback (most recent call last):']

  # Frames.
  - name: frame
    means: frame
    match:
      - '^(?:\| +|> )?File "(?<path>[^"]+)", line (?<line>\d+)(?:,? in (?<function>[^\s]+))?'
      - '^File “(?<path>[^”]+)”, line (?<line>\d+)(?:, in (?<function>[^\s]+))?'
    examples:
      - '  File "train.py", line 20, in <module>'
      - '  File "train.py", line 20 in main'
      - '  File "train.py", line 20'
      - 'File “train.py”, line 20, in main'

  - name: frame-rich
    means: frame
    match:
      - '^│ (?<path>[^\s│❱][^│]*?(?:\.pyx?|>)|\w*y):(?<line>\d+)(?: in(?: (?<function>[^\s│]+))?)? *│$'
      - '^│ (?<path>(?:/|[A-Z]:\\)[^\s│]{50,}) │$'
    examples:
      - '│ /work/train.py:35 in <module>      │'
      - '│ /work/a-very-long-folder-name/and-another-one-here/and-so-on/mod │'

  - name: frame-ipython
    means: frame
    match:
      - '^File (?<path>(?:[~/]|\w:\\)[^"]*?\.pyx?):(?<line>\d+)(?:,? in (?<function>[\w.<>]+)|$)'
      - '^(?:Cell|Input) (?<path>In ?\[\d+\]), (?:line (?<line>\d+)|in (?<function><cell line))'
      - '^(?<path>[~/][^\s:]*\.py|<ipython-input-[\w-]+>) in (?<function><[\w :]+>|\w+)(?:\(.*)?$'
      - '^(?<path>(?:~|[C-Hc-f]:)\\[^:]*\.py) in (?<function><[\w :]+>|\w+)(?:\(.*)?$'
      - '^\[(?<path>[^\]]+)\]\(https://localhost:\d+/#\) in (?<function><[\w :]+>|\w+)'
    examples:
      - 'File ~/work/train.py:12, in fit(model)'
      - 'Cell In[3], line 5'
      - '/work/train.py in fit(model)'
      - 'D:\work\train.py in fit(model)'
      - '[/work/train.py](https://localhost:8080/#) in fit(model)'
      - 'File d:\work\train.py:12 in fit'

  - name: frame-autograph
    means: frame
    level: [none]
    match:
      - '^(?=\S+\.py:\d)(?<path>[^\s:]+):(?<line>\d+) (?<function>[\w<>]+)(?: +\*{1,2})?$'
      - '^(?<path><ipython-input-[\w-]+>):(?<line>\d+) (?<function>[\w<>]+)(?: +\*{1,2})?$'
    examples: ['    /work/model.py:31 call  *', '    <ipython-input-3-0a1b>:7 train_step']

  - name: frame-pretty-errors
    means: frame
    level: [none]
    match: '^(?=\S+\.py \d)(?<path>[\w./-]+) (?<line>\d+) (?<function><\w+>|[A-Za-z_]\w*)$'
    examples: ['train.py 20 <module>']

  - name: frame-native
    means: frame
    as: native
    tag: native frames
    match:
      - '^frame #\d+: '
      - '^@ +\w{10,18} +\S'
      - '^PC: @ +\w{10,18} +\S'
      - '^/[^\s(]+\([^\s)]*\) ?\[\w{8,18}\]'
      - '^\[[\w.-]+:\d+\] \[ ?\d+\] \S'
      - '^\[bt\] \(\d+\) \S'
      - '^\d+ +\dx[\da-f]{16} \S'
    examples:
      - 'frame #0: c10::Error::Error() + 0x57 (0x7f2c59a43d87 in /lib/libc10.so)'
      - '    @     0x7f3a2b1c4d5e  absl::LogMessage::Flush()'
      - 'PC: @     0x7f3a2b1c4d5e  (unknown)  raise'
      - '/lib/libc.so.6(clone+0x43) [0x7f6f57112353]'
      - '[bt] (0) /opt/env/lib/libmxnet.so(+0x3d9c) [0x7f00aa]'
      - ' 2 0x0000000000042520 __sigaction()  ???:0'

  # Links in a chain.
  - name: chain-context
    means: chain
    as: context
    match: '^(?:\| )?During handling of the above exception, another exception occurred'
    examples: ['During handling of the above exception, another exception occurred:']

  - name: chain-cause
    means: chain
    as: cause
    match: '^(?:\| )?The above exception was the direct cause of the following exception'
    examples: ['The above exception was the direct cause of the following exception:']

  - name: chain-member
    means: chain
    as: member
    match: '^(?:\+-)?\+-{16} (?:\d+|\.\.\.) -{16}$'
    examples: ['  +-+---------------- 1 ----------------']

  # Stacks that are not a traceback's. Outside an error they fold.
  - name: stack-definition
    means: stack
    as: definition
    tag: stack
    match:
      - '^Caused by op .*, defined at:$'
      - '^\.\.\.which was originally created as op .*, defined at:$'
      - '^Original stack trace for .*:$'
      - '^Detected at node .* defined at \(most recent call last\):$'
      - '^Traceback of TorchScript.* \(most recent call last\):$'
    examples:
      - "Caused by op 'dense/MatMul', defined at:"
      - 'Detected at node dense/MatMul defined at (most recent call last):'
      - 'Traceback of TorchScript (most recent call last):'

  - name: stack-current-thread
    means: stack
    as: innermost-first
    tag: stack
    match: '^(?:Current thread \w+(?: \[.*\])?|Stack) \(most recent call first\):$'
    examples: ['Current thread 0x00007f0000000740 (most recent call first):']

  - name: stack-other-thread
    means: stack
    as: aside
    tag: stack
    match: '^Thread \w+(?: \[.*\])? \(most recent call first\):$'
    examples: ['Thread 0x00007f00000006c0 (most recent call first):']

  # Lines within a traceback.
  - name: source-marked
    means: source
    match:
      - '^│ [❱>] +(?<line>\d+) (?:│| )*(?<source>.*?) *│$'
      - '^-{0,6}> +(?<line>\d+) +(?<source>.*)'
    examples: ['│ ❱ 16 │   return model(x)     │', '----> 5 model.fit(x)']

  - name: traceback-decoration
    means: detail
    match:
      - '^[~^][~^ ]*$'
      - '^(?:│|╰─|└─|\+-{20})'
      - '^(?:"""|-{20,})$'
      - '^\[(?:Previous line repeated|elided) \d+'
      - '^(?:\.\.\.<\d+ lines>\.\.\.|\(\.\.\.\)|\[\.\.\. skipping )'
      - '^(?:<no Python frame>|<stack traces unavailable>|Garbage-collecting)$'
      - '^Exception raised from .* \(mo'
      - '^~+ <--- HERE$'
      - '^\d+ frames$'
    examples: ['    ~~~~^^^^', '│   15 │   x = 1   │', '  [Previous line repeated 995 more times]']

  - name: exception-group
    means: error
    in: traceback
    vague: true
    match: 'ExceptionGroup: .*\(\d+ sub-exceptions?\)$'
    examples: ['ExceptionGroup: unhandled errors in a TaskGroup (2 sub-exceptions)']

  # With no traceback, this may only be a program printing what it caught.
  - name: exception-alone
    means: error
    as: unsure
    fallback: true
    level: [none, error, fatal]
    match: '^(?:[\w.]+\.)?[A-Z]\w*(?:Error: |Exception: )(?![-+]?[\d.]+(?:e[-+]?\d+)?%?(?:$|[,\s])|tensor\(|\[-?\d+\.)\S'
    examples: ['ValueError: no such split', 'pkg.errors.ConfigError: no such key']
    counterexamples:
      - 'MeanSquaredError: 0.25'
      - 'WARNING: ValueError: skipped'
      - 'ReconstructionError: tensor(0.25)'

  - name: exception-logged
    means: error
    as: unsure
    fallback: true
    level: [error, fatal]
    match: '^[A-Z]\w*(?:Error\(|Exception\()[''"].*\)'
    examples: ["ERROR 03-19 06:27:09 [engine.py:163] KeyError('request-1')"]

  # Whose code a frame is.
  - name: library-collective
    means: library
    as: collective
    match: '-packages[/\\](?:torch[/\\](?:distributed|autograd|nn[/\\]parallel|cuda)|deepspeed[/\\]comm|horovod|mpi4py)[/\\]'
    examples: ['/opt/env/lib/python3.11/site-packages/torch/distributed/distributed_c10d.py']
    counterexamples: ['/opt/env/lib/python3.11/site-packages/torch/utils/data/dataloader.py']

  # Most frames are these, and alone the pattern is many times as quick.
  - name: library-installed
    means: library
    match: '(?:site|dist)-packages[/\\]'
    examples: ['/opt/env/lib/python3.11/site-packages/keras/layers.py']

  - name: library-path
    means: library
    match:
      - '[/\\]lib(?:\d\d)?[/\\](?:python|pypy)\d[\d.]*t?[/\\]'
      - '(?i)[/\\](?:python\d*|(?:ana|mini)conda\d*|envs[/\\][^/\\]+)[/\\](?:lib|scripts)[/\\]'
      - '^<(?:frozen |__array_function__|decorator-gen|string>|eval_with_key>|template>|@beartype)'
      - '(?:^/usr(?:/local)?|conda\w*|mamba\w*|miniforge\w*|envs?|envs?/[^/]+|venv[^/]*|\.local|versions/[^/]+)/bin/[^/]+$'
      - '^(?:[\w/]+\.(?:pyx|pxi|pxd))$'
      - '/(?:__autograph_generated_file|torchinductor_|\.cache/huggingface/modules/)'
      - '/bin/[\w-]+$'
      - '^runpy\.py$'
      - '^build/bdist\.|\.egg[/\\]|^stringsource$'
      - '^/tmp/tmp\w{8}\.py$|^/tensorflow-[\d.]+/python'
      - '[/\\](?:helpers[/\\]pydev|debugpy)[/\\]'
    examples:
      - '/usr/lib/python3.11/threading.py'
      - 'C:\Python311\Lib\threading.py'
      - '<frozen runpy>'
      - '/opt/conda/envs/ml/bin/torchrun'
      - '/scratch/llm/bin/torchrun'
      - 'build/bdist.linux-x86_64/egg/keras/models.py'
      - '/tmp/tmpa1b2c3d4.py'
      - '/opt/ide/helpers/pydev/pydevd.py'
    counterexamples: ['train.py', '/work/lib/model.py', '/work/project/bin/train.py', '<stdin>']

  # A traceback that starts anywhere else was caught on its way up.
  - name: entry-point
    means: entry-point
    match: '^(?:<module>|<cell line.*|_run_module_as_main)$'
    examples: ['<module>', '_run_module_as_main']
    counterexamples: ['load_batch']

  - name: entry-point-of-worker
    means: entry-point
    as: worker
    match: '^(?:_bootstrap|_wrap|spawn_main)$'
    examples: ['_bootstrap', 'spawn_main']

  - name: entry-point-of-background-work
    means: entry-point
    as: unsure
    match: '^(?:_bootstrap_inner|_feed|_serve|_exitfunc|_run_finalizers|_exit_function|__del__)$'
    examples: ['_bootstrap_inner', '_exitfunc']
