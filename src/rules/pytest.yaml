# pytest, whose tracebacks have a grammar of their own.
rules:
  - name: pytest-session
    means: text
    starts: launcher
    match: '^=+ test session starts =+$'
    examples:
      - '======== test session starts ========'

  - name: pytest-exception-mark
    means: prefix
    match: '^E {3,}(?=\S)'
    examples:
      - 'E       KeyError: 3'

  - name: pytest-traceback
    means: traceback
    match: '^_+ (?:(?:\w+\.)*test\w*(?:\[.*\])?|ERROR (?:collecting|at setup of|at teardown of) .+) _+$'
    examples:
      - '________ test_wide_input[cpu] ________'
      - '________ ERROR collecting tests/test_heads.py ________'

  - name: pytest-frame
    means: frame
    match: '^(?=\S+\.py:\d)(?<path>[^\s:]+):(?<line>\d+):(?: in (?<function>[\w<>]+))?$'
    examples:
      - 'tests/test_heads.py:14:'
      - 'ranker/heads.py:22: in score'

  # In the long style, the innermost frame comes after the message.
  - name: pytest-last-frame
    means: frame
    as: last
    match: '^(?=\S+\.py:\d)(?<path>[^\s:]+):(?<line>\d+): [A-Z]\w*$'
    examples:
      - 'ranker/heads.py:22: RuntimeError'

  - name: pytest-frame-separator
    means: detail
    in: traceback
    match: '^_ _ _ [_ ]+$'
    examples:
      - '_ _ _ _ _ _ _ _ _ _'

  - name: pytest-assertion
    means: error
    in: traceback
    fallback: true
    header: '(?:^|\s)E   +$'
    match: '^(?:assert |Failed: |fixture ''\w+'' not found)'
    examples:
      - 'E       assert 0.25 < 0.1'
      - 'E       Failed: DID NOT RAISE KeyError'
    counterexamples:
      - 'assert 0.25 < 0.1'

  - name: pytest-failed
    means: wrapper
    match: '^(?:=+ )?(?:\d+ [a-z]+, )*?\d+ (?:failed|errors?)(?:, \d+ [a-z]+)* in \d+\.\d\ds(?: \([\d:]+\))?(?: =+)?$'
    examples:
      - '======== 1 failed, 2 passed in 3.41s ========'
      - '2 passed, 1 error in 65.20s (0:01:05)'
    counterexamples:
      - '2 passed, 1 xfailed in 3.41s'

  - name: pytest-passed
    means: success
    as: exit
    match: '^(?:=+ )?\d+ passed(?:, \d+ [a-z]+)* in \d+\.\d\ds(?: \([\d:]+\))?(?: =+)?$'
    examples:
      - '======== 2 passed, 1 xfailed in 3.41s ========'
