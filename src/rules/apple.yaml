# Metal, and the C and C++ runtimes of macOS.
rules:
  # Where Apple built the framework, which would crowd out the message.
  - name: apple-build-folder
    means: header
    match: '^/AppleInternal/\S+/(?=[^\s/]+ )'
    examples:
      - '/AppleInternal/Library/BuildRoots/0a1b/Sources/MPSCore/MPSNDArray.mm loading'

  - name: apple-failed-assertion
    means: error
    match:
      - '[\w\]]:\d+: failed assertion [`'']'
      - '^Assertion failed: \(.*\), function .*, file .*, line \d+\.$'
    continues: '^''$'
    examples:
      - '/AppleInternal/Library/BuildRoots/0a1b/Sources/MPSCore/MPSNDArray.mm:90: failed assertion `Error: buffer is not large enough'''
      - '-[_MTLCommandBuffer commit]:90: failed assertion `commit an already committed command buffer'''
      - 'Assertion failed: (axis < 4), function getKernelAxes, file GPUReductionOps.mm, line 90.'

  - name: apple-uncaught-exception
    means: error
    match: '^libc\+\+abi(?:\.dylib)?: terminating (?:with|due to) uncaught exception of type '
    examples:
      - 'libc++abi: terminating due to uncaught exception of type std::runtime_error: [METAL] Command buffer execution failed'
