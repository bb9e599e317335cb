# Weights & Biases. The run's link, its summary and any warning stay; the rest folds.
rules:
  - name: wandb-version
    means: noise
    tag: wandb
    starts: process
    match: '^wandb: Tracking run with wandb version (?<version_of_wandb>\S+)'
    examples:
      - 'wandb: Tracking run with wandb version 0.19.1'

  - name: wandb-logged-in
    means: noise
    tag: wandb
    starts: process
    match: '^wandb: Currently logged in as'
    examples:
      - 'wandb: Currently logged in as: kim'

  - name: wandb-sweep-run
    means: keep
    starts: launcher
    match: '^wandb: Agent Starting Run: (?<title>\w+) with config:'
    examples:
      - 'wandb: Agent Starting Run: a1b2c3d4 with config:'

  - name: wandb-chatter
    means: noise
    tag: wandb
    match:
      - '^wandb: (?:W&B API key is configured|Appending key for |No netrc file found|Using wandb-core as the SDK|\[wandb\.login\(\)\]|wandb version \S+ is available| *\$ pip install wandb)'
      - '^wandb: (?:Run data is saved locally|Run `wandb (?:offline|online|off)`|W&B syncing is set to `offline`|Syncing run |creating run|setting up run|Waiting for wandb\.init)'
      - '^wandb: \W*View project at'
      - '^wandb: (?:Synced \d+ W&B file|Find (?:user |internal )?logs (?:for this run )?at|You can sync this run to the cloud|wandb sync |updating run |uploading )'
      - '^wandb: [-\\|/] (?:[\d.]+ ?MB of [\d.]+ ?MB uploaded|Waiting for wandb\.init)'
      - '^wandb: WARNING (?:If you''re specifying your api key|Consider setting the WANDB_API_KEY|The `run_name` is currently set|The new W&B backend becomes opt-out)'
      - '^wandb:$'
      - '^wandb: (?:Detected \[[\w., ]+\] in use|Use W&B Weave for|For more information, check out the docs at: https://weave)'
      - '^wandb: (?:Waiting for W&B process to finish, PID|logging graph, to disable use|Adding directory to artifact|W&B is a tool that helps track)'
      - '^wandb: \S{1,3} (?:Waiting for wandb\.init|setting up run |updating run metadata|uploading (?:output\.log|wandb-|config\.yaml|history steps|summary))'
      - '^wandb: \(\d\) (?:Create a W&B account|Use an existing W&B account|Don''t visualize my results)'
      - '^wandb: WARNING (?:Saving files without folders|Symlinked \d+ files? into the W&B run|Calling wandb\.login\(\) after wandb\.init)'
    examples:
      - 'wandb: Run `wandb offline` to turn off syncing.'
      - 'wandb: - 0.012 MB of 0.012 MB uploaded'

  - name: wandb-history
    means: noise
    tag: wandb
    match:
      - '^wandb: Run history:'
      - '^wandb: .* [▁▂▃▄▅▆▇█]+$'
    examples:
      - 'wandb:   train/loss █▅▃▂▁'

  - name: wandb-problem
    means: warning
    match: '^wandb: (?:ERROR|WARNING|Network error)'
    examples:
      - 'wandb: Network error (ReadTimeout), entering retry loop.'

  - name: wandb-finished
    means: success
    match: '^wandb: (?:Waiting for W&B process to finish\W.*\(success\)|Program ended successfully)'
    examples:
      - 'wandb: Waiting for W&B process to finish... (success).'

  - name: wandb-program-failed
    means: wrapper
    match: '^wandb: (?:Waiting for W&B process to finish\W.*\(failed \d+\)|Program failed with code)'
    examples:
      - 'wandb: Waiting for W&B process to finish... (failed 1). Press Control-C to abort syncing.'

  - name: wandb-thread-exception
    means: handled
    match: '^Exception in thread (?:NetStatThr|ChkStopThr|IntMsgThr|SystemMonitor|MsgRouterThr|SockSrvRdThr)'
    examples:
      - 'Exception in thread NetStatThr:'

  - name: wandb-retrying
    means: handled
    as: if-caught
    match: '^Retry attempt failed:$'
    examples:
      - 'Retry attempt failed:'

  - name: wandb-no-key
    means: error
    in: traceback
    match:
      - 'api_key not configured \(no-tty\)'
      - 'No API key configured'
    advice: >-
      wandb has no key and no terminal to ask on. Set WANDB_API_KEY, or WANDB_MODE=disabled to train without
      it.
    source: https://github.com/OptimalScale/LMFlow/issues/436
    examples:
      - 'wandb.errors.UsageError: api_key not configured (no-tty). call wandb.login(key=[your_api_key])'

  - name: wandb-unreachable
    means: error
    in: traceback
    match: 'Run initialization has timed out'
    advice: >-
      wandb could not reach its server. On a node with no network, set WANDB_MODE=offline.
    source: https://github.com/hiyouga/LlamaFactory/issues/441
    examples:
      - 'wandb.errors.CommError: Run initialization has timed out after 90.0 sec.'
