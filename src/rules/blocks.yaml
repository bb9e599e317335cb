# What blocks are called. tftail finds a block by its form; a rule here names the one that its line
# begins or is near the start of, and `continues` adds lines that the form would leave out.
rules:
  - name: block-torch-model
    means: block
    tag: model
    match: '^\([\w.-]+\): (?:\d+ x )?[A-Za-z_][\w.]*\('
    examples:
      - '  (fc1): Linear(in_features=8, out_features=4, bias=True)'
      - '    (0-11): 12 x BertLayer('

  - name: block-keras-summary
    means: block
    tag: model
    match:
      - '^Model: "(?<label>[^"]+)"$'
      - '^(?:┃ )?Layer \(type(?::depth-idx| \(var_name\)[^)]*)?\) .*(?:Output Shape|Param #)'
    continues:
      - '^(?:[-_=]{20}|[┏┡├└│┃|])'
      - '\((?:None|\d+), [\w, ]*\)|\[-?\d+(?:, \d+)*\] +(?:[\d,]+|--)$| -- +(?:[\d,]+|--)$'
      - '^\S+ \(\w*\)? +(?:multiple|\?|\[?\()'
    examples:
      - 'Model: "sequential_1"'
      - '┃ Layer (type)        ┃ Output Shape   ┃ Param # ┃'
      - 'Layer (type:depth-idx)        Output Shape        Param #'

  - name: block-layer-table
    means: block
    tag: model
    match:
      - '^from +n +params +module +arguments$'
      - '^[|┃] +(?:┃ +)?Name +[|┃] Type +[|┃] Params'
    continues: '^(?:-{20}|\d+ +\| |\d+ +(?:-?\d+|\[[-\d, ]+\]) +\d+ +\d+ +\w+\.)'
    examples:
      - '      from  n    params  module       arguments'
      - '  | Name    | Type   | Params | Mode'

  - name: block-array
    means: block
    tag: array
    match:
      - '^(?:[(\[]|<tf\.Tensor: .*numpy=)?(?:tensor|array|Array|DeviceArray|tf\.Tensor)\((?:\[.*[^)]|)$'
      # NumPy's. One of whole numbers may be a confusion matrix, which is a result.
      - '^\[(?:\[+ *-?\d+\.[\d.e+ -]*\]?| *-?\d+\.[\d.e+ -]*)$'
      # A row of one that began after other words.
      - '^\d[\d.e+-]*+,(?: ++[\d.e+-]++,){4,}$'
    continues: '^\[+[\d. ,e+-]+\]*,?$'
    examples:
      - '     211,  2336,   100,  2967,    16,'
      - 'tensor([[ 0.1,  0.2],'
      - 'tf.Tensor('
      - '[[ 0.25 -1.5e-03]'
    counterexamples: ['tensor([1, 2])', '[[839 189]', '[0.5 0.25]']

  - name: block-nvidia-smi
    means: block
    tag: nvidia-smi
    match: '^\| GPU +Name +(?:Persistence-M|TCC/WDDM|Driver-Model)'
    examples:
      - '| GPU  Name                 Persistence-M | Bus-Id          Disp.A | Volatile Uncorr. ECC |'

  - name: block-environment
    means: block
    tag: environment
    match:
      - '^Collecting environment information\.\.\.$'
      - '^Architecture: +(?:x86_\d\d|aarch\d\d|ppc\d\dle)$'
      - '^sys\.platform:? +(?:linux|win\d\d|darwin)$'
    continues:
      - '^(?!.*(?:[Ll]oss|[Aa]cc(?:uracy)?|[Ee]poch|[Ss]tep)\b)[A-Z][\w ()/.-]{1,45}: +\S'
      - '^(?:[\w.]+: +[\d.]+\S*|[A-Z][\w ]+:|\[(?:pip\d?|conda)\] .*|/\S+\.so[\d.]*|[=-]{20,})$'
    examples:
      - 'Collecting environment information...'
      - 'Architecture:        x86_64'
      - 'sys.platform: linux'

  - name: block-package-list
    means: block
    tag: packages
    match:
      - '^Package +Version(?: +Editable project location| +Location)?$'
      - '^# Name +Version +Build +Channel$'
      # pip freeze has no heading, but is sorted, and these come first.
      - '^(?:absl-py|accelerate|aiofiles|aiohappyeyeballs|aiohttp|annotated-types|anyio|asttokens|attrs|certifi|filelock)==\d'
    continues: '^[\w.-]+(?:(?: +|==)\d[\w.+!-]*(?:  .*)?| @ \S+://\S+|-- -[- ]+)$'
    examples: ['Package    Version', '# Name    Version    Build  Channel', 'absl-py==2.1.0']

  - name: block-pip-install
    means: block
    tag: package install
    match:
      - '^Collecting (?:[\w.\[\],-]+(?:[<>=!~]=?\S+)?|git\+\S+)(?: \(from .*)?$'
      - '^(?:Installing collected packages|Building wheels for collected packages): '
    continues:
      - '^(?:Downloading|Using cached|Obtaining|Cloning|Successfully (?:built|uninstalled)|Stored in directory:) '
      - '^(?:━{10}|\|█)'
    examples:
      - 'Collecting numpy>=1.17 (from datasets)'
      - 'Installing collected packages: six, numpy'
    counterexamples: ['Collecting TensorFlow device list']

  - name: block-conda-install
    means: block
    tag: package install
    match: '^(?:The following (?:NEW )?packages will be \w+.*:|## Package Plan ##)$'
    continues: '^(?:Downloading and Extracting Packages|(?:Preparing|Verifying|Executing) transaction: |\S+ +\| +[\d.]+ [KMG]B +\|)'
    examples: ['The following NEW packages will be INSTALLED:']

  - name: block-apt-install
    means: block
    tag: package install
    match:
      - '^(?:Get|Hit):\d+ \w+://'
      - '^(?:Selecting previously unselected package \S+|Preparing to unpack \S+ \.\.\.)$'
      - '^(?:Unpacking|Setting up|Processing triggers for) \S+ \(\d[^)]*\) (?:over \S+ )?\.\.\.$'
    continues: '^(?:\(Reading database |Fetched \d|Reading package lists|Building dependency tree|update-alternatives: using )'
    examples:
      - 'Get:1 http://mirror.example/debian stable/main amd64 git amd64 2.39 [7,000 kB]'
      - 'Setting up git (1:2.39.2-1) ...'
      - 'Selecting previously unselected package git.'
