# Formats of Python's logging that put a name or a level first, or no space after it. formats.yaml has the rest.
rules:
  # The lookaheads supply literals, without which these would be tried on most lines.
  - name: logging-name-and-level
    means: header
    match:
      - '^(?=\S+(?: - DEBUG - | - INFO - | - WARNING - | - ERROR - ))[A-Za-z_][\w.-]*+ - (?<level>[A-Z]+) - '
      - '^(?=\S+(?: \| DEBUG | \| INFO | \| WARNING | \| ERROR ))[A-Za-z_][\w.]*+ \| (?<level>[A-Z]+) +\| '
      - '^(?=[\w.]+ *(?:: DEBUG:|: INFO:|: WARNING:|: ERROR:|:DEBUG:|:INFO:|:WARNING:|:ERROR:))[A-Za-z_][\w.]*+ *: ?(?<level>[A-Z]+): ?'
    examples:
      - 'tensorflow - INFO - loading'
      - 'pkg.data | WARNING | loading'
      - 'tensorflow: INFO: loading'
    counterexamples:
      - 'wandb: WARNING loading'

  - name: logging-bracketed-name-and-level
    means: header
    match: '^\[[a-z_][\w.]*\] ?(?:\[(?<level>DEBUG|INFO|WARNING|ERROR)\](?::| -)?|(?<level>DEBUG|INFO|WARNING|ERROR)(?::| -)) '
    examples:
      - '[tensorflow][INFO] loading'
      - '[pkg.data] WARNING: loading'

  # Sacred's, among others.
  - name: logging-level-and-name
    means: header
    match: '^(?<level>DEBUG|INFO|WARNING|ERROR) (?:- (?:[a-z_][\w.-]*+ - )?|\| (?:[a-z_][\w.]*+ \| )?|\[[a-z_][\w.]*\]:? )'
    examples:
      - 'INFO - tensorflow - loading'
      - 'WARNING | pkg.data | loading'
      - 'INFO [pkg.data] loading'

  - name: logging-colons
    means: header
    match: '^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d) (?<clock>\d\d:\d\d:\d\d(?:,\d{3})?):(?<level>DEBUG|INFO|WARNING|ERROR):(?:[a-z_][\w.]*:(?!//))?'
    examples:
      - '2025-03-01 10:20:30,000:INFO:tensorflow:loading'

  # After the level, a single word could be the start of the message, so only these are taken for a name.
  - name: logging-library-name
    means: header
    header: 'DEBUG|INFO|WARN|ERROR'
    match: '^(?:\[(?:tensorflow|absl)\]:? |(?:tensorflow|absl)(?:: ?(?=[A-Za-z])| - ))'
    examples:
      - '2025-03-01 10:20:30,000 INFO tensorflow: loading'
      - '[INFO] [absl] loading'
    counterexamples:
      - 'tensorflow: loading'
