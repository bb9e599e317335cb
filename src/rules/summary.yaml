# tftail's own summary ends the log of a job whose standard error is a file. It is the log's only
# record of how the job ended. What it quotes must not count twice, so this file comes first in Local.am.
rules:
  - name: own-summary-survived
    means: success
    as: survival
    level: [none]
    header: '^$'
    match: '^Outcome  ok \(exit status 0, \d.* survived\)'
    examples: ['Outcome  ok (exit status 0, 9 lines, 1 error survived)']

  - name: own-summary-ok
    means: success
    as: exit
    level: [none]
    header: '^$'
    match: '^Outcome  ok \(exit status 0, \d'
    examples: ['Outcome  ok (exit status 0, 10 lines)']
    counterexamples: ['Outcome  ok (10 lines)']

  # After several runs it would seem to report on each of their crashes, as if they were ranks.
  - name: own-summary-failed
    means: wrapper
    as: status
    level: [none]
    header: '^$'
    match: '^Outcome  failed \((?<status>(?:exit status|signal) [1-9]\d*), \d(?!.*\d runs)'
    headline: The job ended with {status}
    examples: ['Outcome  failed (signal 9, 5 lines, 1 error)']
    counterexamples:
      - 'Outcome  failed (107 lines, 1 error)'
      - 'Outcome  failed (exit status 1, 76 lines, 8 runs, 4 failed, 1 error)'

  - name: own-summary-ending
    means: error
    level: [none]
    header: '^$'
    match: '^Cause    (?<cause>The job (?:was ended by signal|exited with status) \d.*)'
    headline: '{cause}'
    examples: ['Cause    The job was ended by signal 9 (SIGKILL)']

  - name: own-summary
    means: keep
    as: quoting
    level: [none]
    header: '^$'
    match:
      - '^(?:Cause    |Survived |Error    |Advice   |Why      |Alert    )\S'
      - '^Outcome  (?:failed|ok|running|unknown|no errors) \('
      - '^Log      /'
      - '^Metrics  \S+(?: \S+)*? [-+\w.]+(?:, |$)'
      - '^(?=Run \d)(?=.{8} [a-z])Run \d+ +(?:failed|ok|running|unknown|no errors)\b'
    examples:
      - 'Cause    OutOfMemoryError: CUDA out of memory. (line 7)'
      - 'Cause    srun: error: box7: task 0: Killed (line 7)'
      - 'Metrics  loss 0.5, acc 0.25'
      - 'Run 2    ok, loss 0.5 (train.py)'

  - name: own-summary-frame
    means: keep
    as: quoting
    level: [none]
    header: '^$'
    match: '^Where    \S+:\d'
    continues: '.'
    at-most: 1
    examples: ['Where    train.py:9 in <module>']
