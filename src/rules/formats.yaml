# What launchers and loggers put in front of a message, and where one message runs into the next.
# A prefix or header takes at most one space after it, so that a traceback keeps its indentation.
rules:
  # Prefixes. The last one that names a rank gives the message its rank.
  - name: prefix-rank
    means: prefix
    match:
      - '^\[(?:rank|default) ?(?<rank>\d+)\]:? ?'
      - '^\[(?:trainer|worker)(?<rank>\d+)\]: ?'
      - '^\[(?:Rank|RANK) ?(?<rank>\d+)(?:/\d+)?\]:? ?'
    examples: ['[rank2]: loading', '[default3]:[rank11]: loading', '[Rank 1] loading', '[trainer0]:loading']

  - name: prefix-rank-word
    means: prefix
    match: '^(?:rank|Rank|RANK)[ =]?(?<rank>\d+)(?:/\d+)?(?::| \|| (?=[Ss]tep|[Ee]poch|[Ii]ter)) ?'
    examples: ['rank 3: loading', 'rank 3 step 7']
    counterexamples: ['rank 3 is loading']

  # srun aligns its labels, but a list that is indented further is one of layers.
  - name: prefix-srun
    means: prefix
    header: '^(?! {4})'
    match: '^(?<rank>\d{1,5}):(?: |$)'
    examples: [' 2: loading', '12: [rank12]: loading']
    counterexamples: ['12:30:01 loading', '     3: ParallelTransformerLayerPipe']

  - name: prefix-mpirun
    means: prefix
    match: '^\[(?:\d+,)?(?:mpirank:)?(?<rank>\d+)(?:,[\w-]+)?\] ?<std(?:out|err|diag)>: ?'
    examples:
      - '[1,3]<stderr>: loading'
      - '[3]<stdout>:loading'
      - '[1,mpirank:2,algo-1]<stdout>:loading'

  - name: prefix-worker
    means: prefix
    match:
      - '^\([\w-]+, rank=(?<rank>\d+), pid=\d+(?:, ip=[\w.:]+)?\) ?'
      - '^\((?:[\w.<>=-]+,? ){0,3}pid=(?<stream>\d+)(?:, ip=[\w.:]+)?\) ?'
      - '^\((?<stream>raylet|autoscaler|gcs_server)[^)]{0,40}\) ?'
    examples:
      - '(TaskRunner pid=7) loading'
      - '(raylet, ip=192.0.2.1) loading'
      - '(VllmWorker rank=1 pid=7) loading'
      - '(worker1, rank=1, pid=7, ip=192.0.2.1) loading'
      - '(task, pid=7) loading'

  # pdsh, which DeepSpeed starts other nodes with. A name that could be a layer's or a metric's is left alone.
  - name: prefix-host
    means: prefix
    match:
      - '^(?<stream>\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}):(?: |$)'
      - '^(?<stream>(?:node|nid|worker|host|dgx|gpu(?=[\w.-]{2}))[\w.-]*\d|localhost):(?: |$)'
    examples: ['192.0.2.7: loading', 'worker-1: [rank9]: loading', 'gpu-a-07: loading']
    counterexamples: ['gpu0: 41%', 'top1: 76.2', 'nodes: 4']

  - name: prefix-quotation
    means: prefix
    match: '^>(?: |$)(?=[A-Z/\s]|[\w.]+(?:Error|Exception)(?::|$)|\d{4}-\d\d-\d\d |pciBusID|coreClock: |name: |totalMemory: |$)'
    examples: ['> Traceback (most recent call last):', '> ValueError: no such split']
    counterexamples: ['> building dataset index ...']

  - name: prefix-sweep
    means: prefix
    match: '^wandb: ERROR (?=Traceback \(|  +\S|[\w.]+(?:Error|Exception)(?::|$)|During handling of|The above exception)'
    examples: ['wandb: ERROR Traceback (most recent call last):']
    counterexamples: ['wandb: ERROR Error while calling W&B API']

  - name: prefix-container
    means: prefix
    match:
      - '^\[(?<stream>pod/[\w./-]+)\] ?'
      - '^(?=(?<stream>\S+))\w[\w.-]*-\d  \|(?!.* \| )(?: |$)'
      - '^(?=(?<stream>\S+))\w[\w.-]*_\d  \|(?!.* \| )(?: |$)'
      - '^(?<stream>\w[\w.-]*[_-]\d) *   \| (?!.* \| )'
    examples: ['[pod/trainer-0/main] loading', 'trainer-1  | loading', 'db_1       | loading']
    counterexamples: ['conv_1   | Conv2d | 1792']

  - name: prefix-journal
    means: prefix
    match:
      - '^(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) [ \d]\d (?<clock>\d\d:\d\d:\d\d(?:\.\d+)?) (?<stream>[\w.-]+ [\w.-]+\[\d+\]):(?: |$)'
      - '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)T(?<clock>\d\d:\d\d:\d\d(?:\.\d+)?)[+-]\d\d:?\d\d (?<stream>[\w.-]+ [\w.-]+\[\d+\]):(?: |$)'
    examples:
      - 'Jan 02 03:04:05 box7 python[4101]: loading'
      - '2025-01-02T03:04:05+0000 box7 python[4101]: loading'

  # The seconds since the start, and the line's number.
  - name: prefix-kaggle
    means: prefix
    match: '^\d+\.\ds\t\d+\t'
    examples: ["12.5s\t17\tloading"]

  # gh run view --log: the job and the step, before the time.
  - name: prefix-actions-step
    means: prefix
    match: '^(?<stream>[^\t]{1,100})\t[^\t]{1,200}\t(?=\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{7}Z)'
    examples: ["test (3.11)\tRun pytest\t2025-01-02T03:04:05.1234567Z loading"]

  # aws logs tail. Only a slash tells a stream's name from the first word of a message.
  - name: prefix-cloudwatch
    means: prefix
    match: '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)T(?<clock>\d\d:\d\d:\d\d(?:\.\d{6})?)\+\d\d:\d\d (?<stream>\w[\w.-]*/[\w./-]*[\da-f]{10})(?: |$)'
    examples: ['2025-01-02T03:04:05.123000+00:00 fit-1/algo-1-1735787045 loading']
    counterexamples: ['2025-01-02T03:04:05.123000+00:00 train/loss 0.5']

  - name: prefix-collector-time
    means: prefix
    match: '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)T(?<clock>\d\d:\d\d:\d\d(?:\.\d+)?)(?:(?:Z|[+-]\d\d:\d\d) std(?:out|err) [FP]|(?<=\d{7})Z)(?: |$)'
    examples:
      - '2025-01-02T03:04:05.123456789Z loading'
      - '2025-01-02T03:04:05.12345+02:00 stderr F loading'

  # What records/ writes before each line that a platform stored: when it arrived, from whom, and its level.
  - name: prefix-record
    means: prefix
    match: '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d\.\d{3})(?: (?!(?:WARNING|ERROR|CRITICAL)>)(?<stream>[^\s>]+))?(?: (?<level>WARNING|ERROR|CRITICAL))?>(?: |$)'
    examples: ['2025-01-02 03:04:05.123> loading', '2025-01-02 03:04:05.123 trainer-0 WARNING> loading']

  # Headers. Several may follow one another.
  - name: header-logging
    means: header
    match: '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d,\d{3}) - (?:[a-z_][\w.]*+ - )?(?<level>INFO|WARNING|DEBUG|ERROR) - (?:[a-z_][\w.]*+ - +)?'
    examples: ['2025-01-02 03:04:05,123 - trainer - INFO - loading']

  - name: header-glog-dated
    means: header
    match:
      - '^(?:(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d\.\d+): )?(?<level>[IWEF]) \S+\.(?:cc|h|cpp|cu):\d+\] ?'
      # Pastes lose the start of the date, Spyder garbles it, and Windows builds have spaces in their paths.
      - '^\d\S* (?<clock>\d\d:\d\d:\d\d\.\d+): (?<level>[IWEF]) [^\]]+\.(?:cc|h|cpp|cu):\d+\] ?'
    examples:
      - '2025-01-02 03:04:05.123456: I tensorflow/core/util/port.cc:1] loading'
      - 'W tensorflow/core/platform/guard.cc:45] loading'
      - '025-01-02 03:04:05.123456: I c:\my builds\tensorflow\port.cc:1] loading'

  - name: header-glog
    means: header
    match:
      - '^(?<level>[IWEF])\d{4} \d\d:\d\d:\d{10}\.\d+ +\d+ [^\s\]]+\] ?'
      - '^(?<level>[IWEF])(?<year>\d{4})?(?<month>\d\d)(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d\.\d+) +\w+ [^\s\]]+\] ?'
    examples:
      - 'E0000 00:00:1742409791.660040 3527 cuda_dnn.cc:8310] loading'
      - 'W0923 15:14:39.857000 1399 torch/distributed/run.py:779] loading'

  - name: header-c10
    means: header
    match: '^\[(?<level>[IWEF])(?:(?<month>\d\d?)(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d\.\d+))? [\w./-]+:\d+\] ?'
    examples: ['[W319 19:21:30.059933751 init.cpp:772] loading', '[E socket.cpp:860] loading']

  - name: header-ray-core
    means: header
    match: '^\[(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d,\d{3}) (?<level>[DIWEC]) \d+ \d+\] (?:\(\w+\) )?[\w.]+:\d+: ?'
    examples: ['[2025-01-02 03:04:05,123 E 4101 4102] (raylet) node_manager.cc:90: loading']

  - name: header-loguru
    means: header
    match: '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d(?:\.\d{3})?) \| (?<level>[A-Z]{4,8}) +\| [\w.]+(?::[\w<>]+)?:\d+ - '
    examples: ['2025-01-02 03:04:05.123 | INFO     | pkg.model:fit:268 - loading']

  - name: header-fairseq
    means: header
    match: '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d(?:[.,]\d{3})?) \| (?<level>[A-Z]{4,8}) +\| [a-z_][\w.]* \| '
    examples: ['2025-01-02 03:04:05 | INFO | pkg.trainer | loading']

  - name: header-detectron
    means: header
    match: '^(?:(?<level>WARNING|ERROR) )?\[(?<month>\d\d)/(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d) [a-z][\w.]*\]: '
    examples: ['[01/02 03:04:05 d2.data.build]: loading', 'WARNING [01/02 03:04:05 d2.data.build]: loading']

  - name: header-optuna
    means: header
    match: '^\[(?<level>[DIWEC]) (?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d,\d{3})\] '
    examples: ['[I 2025-01-02 03:04:05,123] loading']

  - name: header-sglang
    means: header
    match: '^\[?(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d)(?: [A-Z_]{2,7}\d+)+\] '
    examples: ['[2025-01-02 03:04:05 DP0 TP1] loading']

  - name: header-sglang-exception
    means: header
    as: error
    match: '^\w+ hit an exception: (?=Traceback)'
    examples: ['Scheduler hit an exception: Traceback (most recent call last)']

  - name: header-sagemaker
    means: header
    match: '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d,\d{3}) sagemaker-[a-z-]+ (?<level>DEBUG|INFO|WARNING|ERROR) +'
    examples: ['2025-01-02 03:04:05,123 sagemaker-training-toolkit INFO     loading']

  - name: header-submitit
    means: header
    match: '^submitit (?<level>DEBUG|INFO|WARNING|ERROR) \((?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d,\d{3})\) - '
    examples: ['submitit INFO (2025-01-02 03:04:05,123) - loading']

  - name: header-origin-and-level
    means: header
    match: "^\\[?(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d) (?<clock>\\d\\d:\\d\\d:\\d\\d(?:,\\d{3})?)\\]?[ -]{1,3}\
      (?:\\([\\w.]+[: ]\\d+\\):?|\\S+\\.py ?\\[line:\\d+\\](?: -)?|\\[\\w*Thread[\\w -]*\\]) \\[?(?<level>DEBUG|INFO|WARNING|ERROR)(?: *\\]|:)? "
    examples:
      - '[2025-01-02 03:04:05] (main.py 12): INFO loading'
      - '2025-01-02 03:04:05,123 (trainer:160) INFO: loading'
      - '2025-01-02 03:04:05,123 - main.py[line:12] - INFO: loading'

  # Any other arrangement of a time, a logger's name and a level. An exception's name is no logger's.
  - name: header-time
    means: header
    match: "^\\[?(?:(?<year>\\d{4})[-/](?<month>\\d\\d)[-/](?<day>\\d\\d)[ T_:]|(?<month>\\d\\d)[-/](?<day>\\d\\d)(?:[-/](?<year>\\d{4}|\\d\\d))?,? )?\
      (?<clock>\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?)(?:Z|[+-]\\d\\d:?\\d\\d| [AP]M)?\
      (?:(?:[\\]\\s|:\\[-]{1,5}[a-z_][\\w.]*+){0,2}?[\\]\\s|:\\[-]{1,6}\
      (?<level>DEBUG|INFO|WARNING|WARN|ERROR|CRITICAL|FATAL|SUCCESS|TRACE|(?<=\\[)[DIWEC](?=\\]))\\b(?: *\\](?: -(?= ))?|:| +[|-](?= )| {1,4}(?= \\S))?\
      (?: [a-z_][\\w.]*+ - {0,2}(?= )\
      |[ ](?![\\w.]*\\.(?:exc|errors?|exceptions)\\.[A-Z])[a-z_]\\w*+(?:\\.\\w++)++(?<!Error|Exception|Interrupt):(?= ))?\
      |\\]?(?::| [|-](?= ))?)(?: |$)"
    examples:
      - '2025-01-02 03:04:05 - trainer - INFO - loading'
      - '[2025-01-02 03:04:05,123] [WARNING] loading'
      - '[2025-01-02 03:04:05,123][train][INFO] - loading'
      - '[2025-01-02 03:04:05,123] torch.distributed.run: [WARNING] loading'
      - '2025-01-02 03:04:05 INFO pkg.data: loading'
      - '2025-01-02 03:04:05.123 | ERROR    | loading'
      - '01/02/2025 03:04:05 - INFO - __main__ -   loading'
      - '[01/02/25 03:04:05] INFO     loading'
      - '03:04:05.123 [I] loading'
      - '2025-01-02T03:04:05Z loading'

  - name: header-level-and-time
    means: header
    match: "^\\[?(?<level>DEBUG|INFO|WARNING|WARN|ERROR|CRITICAL)(?:\\|[\\w.]+:\\d+)?\\]?[ :|-]{1,5}\\[?(?:(?<year>\\d{4})-)?(?<month>\\d\\d)-(?<day>\\d\\d) \
      (?<clock>\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?)(?:\\]| >>|:(?:[\\w.]+:\\d+:)?)? ?"
    examples:
      - 'INFO 03-19 06:27:09 loading'
      - '[INFO|trainer.py:2215] 2025-01-02 03:04:05,714 >> loading'
      - 'INFO:2025-01-02 03:04:05,870:jax._src.xla_bridge:925: loading'

  - name: header-level
    means: header
    match:
      - '^(?<level>DEBUG|INFO|WARNING|WARN|ERROR|CRITICAL|FATAL):(?:[A-Za-z_][\w.-]*:(?!//|\\))? ?'
      - '^\[ ?(?<level>DEBUG|INFO|WARNING|WARN|ERROR|CRITICAL|FATAL) ?\]:? ?'
    examples: ['WARNING:tensorflow:loading', 'INFO:     loading', ' [WARNING]  loading']

  - name: header-origin
    means: header
    header: '\d\d:\d\d:\d\d'
    match: '^(?:- )?\[?[\w./]+\.py:\d+(?::\w+)?(?:\]| --?) ?'
    examples:
      - 'INFO 03-19 06:27:09 [engine.py:528] loading'
      - '2025-01-02 03:04:05,123 INFO worker.py:1752 -- loading'

  # Which frame torch.compile was working on, and which attempt it was.
  - name: header-compile-id
    means: header
    header: 'torch[/\\.]_(?:dynamo|inductor|functorch|subclasses)'
    match: '^\[\d+/\d+(?:_\d+)?\](?: |$)'
    examples: ['E0102 03:04:05.123000 4101 torch/_inductor/select_algorithm.py:90] [3/0] loading']

  - name: header-python-warning
    means: header
    as: warning
    match:
      - '^(?:[A-Z]:\\|/)[^:"]*\.py:\d+: (?:\w*Warning: )?'
      - '^[^\s:"]*\.py:\d+: \w*Warning: '
      - '^[^\s:"]*:\d+: \w*Warning: '
    # The line of source, which a paste may have stripped of its indentation.
    continues:
      - '^\t?  (?!File ")\S'
      - '^\s*[\w.\[\], ]+ [-+*/]?= (?![-\d.e]+$)\S'
      - '^\s*(?:[\w.]+\(|@\w|[)\]]$)'
      - '^\s*(?:(?:def|class|with|if|elif|for|while)\b.*[:,(](?: +#.*)?$|(?:return|import|yield|assert)\b|from [\w.]+ import )'
    # A warning of several lines ends with its source, which must then look the part.
    until: '^\t?  (?:[\w.\[\], ]+ = [\w.]+[(\[]|[\w.]+\(|(?:return|import|with|def|from) \S)'
    at-most: 12
    examples:
      - |
        /work/train.py:8: UserWarning: be careful
          total = mean(scores)
      - 'C:\Users\A B\train.py:8: UserWarning: be careful'
      - '<stdin>:1: SyntaxWarning: be careful'

  # Where a new message starts in the middle of a line.
  - name: glue-glog
    means: glue
    match:
      - '\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}: [IWEF] '
      - '[IWEF]\d{4} \d\d:\d\d:\d+\.\d{6} +\d+ [^\s\]]+\]'
    examples: ['loss: 0.68392025-01-02 03:04:05.123456: W tensorflow/a.cc:1] loading']

  - name: glue-logger
    means: glue
    match:
      - '(?<![\s\[''"=:|(])\[?\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:[.,]\d{3})?\]?[ |\[-]+(?:[\w.]+ - )?(?:INFO|WARNING|ERROR)\b'
      - '(?<![\s''"])(?:WARNING:tensorflow|WARNING:absl|WARNING:root|ERROR:tensorflow|ERROR:absl|ERROR:root):'
      - 'WARNING:tensorflow:From '
    examples: ['saving...2025-01-02 03:04:05,123 - INFO - loading', 'doneWARNING:absl:loading']

  - name: glue-rank
    means: glue
    match:
      - '\[rank\d+\]:'
      - '(?<=\d)(?:\[(?i:rank \d)\d*(?:/\d+)?\]|(?i:rank \d)\d*(?::| \|| (?i:step|epoch|iter)))'
    examples: ['user@host:~$ [rank1]: loading', 'loss=0.143rank 1 step 6']

  - name: glue-python-warning
    means: glue
    match: '(?<=[\d\]]|\.\.\.)/(?:home|usr|opt|root|scratch|mnt|[Uu]sers)/[^\s:]+\.py:\d+: \w+Warning: '
    examples: ['Epoch 1/10/opt/env/lib/io.py:31: UserWarning: loading']

  - name: glue-lightning-finished
    means: glue
    match: '(?<=[\d\]s]| {2})`Trainer\.fit` stopped: '
    examples: ['v_num: 0`Trainer.fit` stopped: `max_epochs=2` reached.']

  - name: glue-traceback
    means: glue
    match: '(?<!Original |Group |^\| |["''`]|\\n)Traceback \(most recent call last\):'
    examples: ['saving...Traceback (most recent call last):']
    counterexamples: ['Original Traceback (most recent call last):']

  - name: glue-thread-exception
    means: glue
    match: '(?<![\s''"`])Exception in thread [\w-]+(?: \(\w+\))?:$'
    examples: ['saving...Exception in thread Thread-5 (plot):']
    counterexamples: ['It printed Exception in thread Thread-5:']

  # A job that dies in the middle of a line leaves the shell's report at the end of it.
  - name: glue-shell-report
    means: glue
    match: "(?<=[\\d%)\\]]|[\\d/]s|s/it|\\.\\.\\.|\\.\\.\\. |   )(?:Killed|Segmentation fault(?: \\(core dumped\\))?|Aborted \\(core dumped\\)\
      |Bus error \\(core dumped\\)|Illegal instruction \\(core dumped\\)|Floating point exception \\(core dumped\\))$"
    examples: ['loss 0.25Killed', 'loading...Killed', '12/100   Aborted (core dumped)']
    counterexamples: ['reason: OOMKilled', 'srun: error: box7: task 0: Segmentation fault (core dumped)']

  - name: glue-slurm
    means: glue
    match: '(?<!\] )(?:slurmstepd[\w.-]*|srun): error: '
    examples: ['saving...slurmstepd: error: loading']

  - name: glue-rocm
    means: glue
    match: '(?<![\s''"`])(?:Memory access fault by GPU node-|HW Exception by GPU node-)'
    examples: ['saving...Memory access fault by GPU node-2']

  # Rules see text, so they cannot read a traceback that is escaped inside records.
  - name: traceback-in-json
    means: keep
    match: '^[{\["].*(?:"|\\n)Traceback \(most recent call last\):\\(?:r\\)?n'
    header: '(?:^|> |\dZ )\s*$'
    alert: escaped
    text: >-
      A traceback is escaped inside JSON here, and was not read. Name the records' fields in
      records.yaml; see tftail(5).
    examples:
      - '2025-01-02 03:04:05.123> {"said":"Traceback (most recent call last):\n"}'
      - '{"message": "It failed\nTraceback (most recent call last):\n  File \"train.py\""}'

  # Ranks in the names of files.
  - name: file-name-rank
    means: file-name
    match:
      - '/attempt_\d+/(?<rank>\d+)/std(?:out|err)\.log$'
      - '(?i)(?:^|[/_.-])(?:rank|worker|workerlog|task)[_.-]?(?<rank>\d+)(?:[/_.-][^/]*)?$'
    examples: ['logs/run_a1/attempt_0/3/stderr.log', 'out/rank3.log', 'out/1/rank.3/stdout']
    counterexamples: ['crank3.log', 'rank3/old/train.log']
