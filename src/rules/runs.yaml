# Where a program begins, as shells and notebooks show it. Frameworks' own start-up lines are marked
# with `starts` in their files.
rules:
  - name: notebook-cell
    means: keep
    starts: cell
    match: '^--- (?<title>cell \d+)(?:, In \[\d+\])?:(?: |$)'
    examples: ['--- cell 4, In [7]: trainer.fit()', '--- cell 4: trainer.fit()']

  # A trace (set -x) or a prompt that runs a program. Setting up, and asking for versions, start no run.
  - name: shell-command
    means: keep
    starts: command
    level: [none]
    match: '^(?:\+{1,3}|(?:\([\w./-]+\) ?)*(?:\[?[\w.-]+@[\w.-]+[: ][^$#]{0,120})?[$#]|(?:\([\w.-]+\) )?(?:PS )?[A-Z]:\\[^>]{0,120}>) ?(?:\w+=\S* |(?:time|nohup|exec|env|(?:uv|poetry|pixi) run) )*(?=.*(?:\.py\b| -m (?!pip\b|venv\b|ensurepip\b)\w))(?!.*\bsetup\.py\b)(?:\S*[/\\])?(?<title>(?:python[\d.]*(?:\.exe)? |torchrun |deepspeed |accelerate launch |srun \S|mpirun |mpiexec |singularity |apptainer ).*)'
    examples:
      - '+ python train.py --lr 0.1'
      - '++ CUDA_VISIBLE_DEVICES=0 /opt/env/bin/python3 -u train.py'
      - '(ml) kim@box7:~/work$ torchrun --nproc-per-node 2 train.py'
      - '(ml) C:\work>python train.py'
      - '$ python -m pkg.train'
    counterexamples:
      - '+ python --version'
      - '+ python -m pip install tqdm'
      - '+ cp train.py /scratch'
      - '+ srun hostname'

  - name: shell-nohup-start
    means: noise
    tag: shell
    starts: launcher
    match: '^nohup: (?:ignoring input|appending output|redirecting stderr)'
    examples: ['nohup: ignoring input']

  # No rule can know every program's errors, but most say that they are one.
  - name: unknown-error
    means: warning
    as: error
    fallback: true
    level: [none]
    match: '^(?:[\w./-]+: )?(?:Error|error|ERROR|Fatal|fatal|FATAL|Fatal error|fatal error|panic)(?::| -|!) +(?![-+]?[\d.]+(?:e[-+]?\d+)?%?(?:$|[,\s])|tensor\(|\[|nan\b|inf\b|None$)\S'
    examples: ['Error: no shard matches the pattern', 'convert: error: the input is empty']
    counterexamples: ['Error: 0.25', 'val: error: 12.5%']
