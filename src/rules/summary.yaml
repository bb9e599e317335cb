# tftail's own summary ends the log of a job whose standard error is a file. What it quotes must not
# count twice, so this file comes first in Local.am.
rules:
  - name: own-summary
    means: keep
    level: [none]
    header: '^$'
    match:
      - '^(?:Cause    |Survived |Error    |Advice   |Why      |Alert    )\S'
      - '^Metrics  \S+(?: \S+)*? [-+\w.]+(?:, |$)'
      - '^(?=Run \d)(?=.{8} [a-z])Run \d+ +(?:failed|ok|running|unknown|no errors)\b'
    examples:
      - 'Cause    OutOfMemoryError: CUDA out of memory. (line 7)'
      - 'Metrics  loss 0.5, acc 0.25'
      - 'Run 2    ok, loss 0.5 (train.py)'

  - name: own-summary-frame
    means: keep
    level: [none]
    header: '^$'
    match: '^Where    \S+:\d'
    continues: '.'
    at-most: 1
    examples: ['Where    train.py:9 in <module>']
