# Where a program begins, as shells and notebooks show it. Frameworks' own start-up lines are marked
# with `starts` in their files.
rules:
  - name: notebook-cell
    means: keep
    starts: cell
    match: '^--- (?<title>cell \d+)(?:, In \[\d+\])?:(?: |$)'
    examples: ['--- cell 4, In [7]: trainer.fit()', '--- cell 4: trainer.fit()']
