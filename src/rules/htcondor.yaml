# HTCondor's log of a job's events.
rules:
  - name: htcondor-header
    means: header
    match: '^\d{3} \(\d+\.\d{3,}\.\d{3}\) (?:(?<year>\d{4})-)?(?<month>\d\d)[-/](?<day>\d\d)[ T](?<clock>\d\d:\d\d:\d\d(?:\.\d+)?)Z? '
    examples:
      - '001 (1200.000.000) 2025-03-01 10:20:30 loading'
      - '001 (1200.000.000) 03/01 10:20:30 loading'

  # The reason is on the next line, which has no header. A held job may be released and run again.
  - name: htcondor-held
    means: error
    as: unsure
    fallback: true
    vague: true
    header: '(?:^| )\d{3} \(\d+\.\d{3,}\.\d{3}\) '
    match: '^Job was held\.$'
    continues: '^(?:Code \d+ Subcode -?\d+|\.\.\.)$'
    examples:
      - '012 (1200.000.000) 2025-03-01 10:20:30 Job was held.'

  - name: htcondor-executing
    means: text
    starts: launcher
    match: '^Job executing on host: <'
    examples:
      - '001 (1200.000.000) 2025-03-01 10:20:30 Job executing on host: <192.0.2.7:9618>'

  - name: htcondor-removed
    means: stop
    header: '(?:^| )\d{3} \(\d+\.\d{3,}\.\d{3}\) '
    match: '^Job was aborted(?: by the user)?\.$'
    examples:
      - '009 (1200.000.000) 2025-03-01 10:20:30 Job was aborted.'

  - name: htcondor-failed
    means: wrapper
    match:
      - '^\(\d\) Normal termination \(return value (?<status>[1-9]\d*)\)'
      - '^\(\d\) Abnormal termination \(signal \d+\)'
    headline: The job exited with status {status}
    examples:
      - '(1) Normal termination (return value 2)'
      - '(0) Abnormal termination (signal 11)'

  - name: htcondor-completed
    means: success
    as: exit
    match: '^\(\d\) Normal termination \(return value 0\)'
    examples:
      - '(1) Normal termination (return value 0)'
