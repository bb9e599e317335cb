# PyTorch Lightning and Fabric.
rules:
  - name: lightning-gpu-unused
    means: warning
    starts: process
    match: '^GPU available: True(?: \((?:cuda|rocm)\))?, used: False'
    sets: gpu-found
    alert: cpu-fallback
    text: >-
      Lightning sees a GPU but trains on the CPU. Pass accelerator="gpu" to the Trainer.
    unless: gpu-used
    examples:
      - 'GPU available: True (cuda), used: False'

  - name: lightning-gpu-used
    means: text
    starts: process
    match: '^GPU available: True.*, used: True'
    sets: [gpu-found, gpu-used]
    examples:
      - 'GPU available: True (cuda), used: True'

  - name: lightning-no-gpu
    means: text
    starts: process
    match: '^GPU available: False, used: False'
    examples:
      - 'GPU available: False, used: False'

  - name: lightning-tensor-cores
    means: noise
    tag: Lightning
    match: '^You are using a CUDA device \(''(?<gpu_name>[^'']+)''\) that has Tensor Cores'
    sets: [gpu-found, gpu-used]
    examples:
      - 'You are using a CUDA device (''NVIDIA A30'') that has Tensor Cores. To properly utilize them, you should set `torch.set_float32_matmul_precision(''medium'' | ''high'')`'

  - name: lightning-start-up
    means: noise
    tag: Lightning
    match:
      - '^[TIH]PU available: (?:False|None), using: 0 '
      - '^LOCAL_RANK: \d+ - CUDA_VISIBLE_DEVICES: '
      - '^[Ii]nitializing (?:distributed|ddp|deepspeed distributed): GLOBAL_RANK(?:: \d+, MEMBER: \d+/(?<world>\d+))?'
      - '^(?:distributed_backend=\w+$|All (?:distributed|DDP) processes registered)'
      - '^(?:SLURM auto-requeueing enabled|Set SLURM handle signals|Missing logger folder: |Loading `train_dataloader` to estimate)'
      - '^`Trainer\(\w+=1(?:\.0)?\)` was configured so '
      - '^Lightning automatically upgraded your loaded checkpoint'
      - '^Trainer already configured with model summary callbacks'
      - '^(?:\[rank: \d+\] )?(?:Global seed set to|Seed set to) \d+$'
      - '^Multiprocessing is handled by SLURM'
    examples:
      - 'TPU available: False, using: 0 TPU cores'
      - 'Initializing distributed: GLOBAL_RANK: 1, MEMBER: 2/4'
      - '[rank: 1] Seed set to 7'

  - name: lightning-tips
    means: noise
    tag: tips
    match:
      - 'Tip: For seamless cloud '
      - '^(?:Using default `ModelCheckpoint`\. Consider installing|You are using the plain ModelCheckpoint callback)'
      - '`tensorboardX` has been removed as a dependency'
      - '^The `srun` command is available on your system but is not used'
      - 'does not have many workers which may be a bottleneck'
      - '^Consider setting `persistent_workers=True` in '
      - '^Trying to infer the `batch_size` from an ambiguous collection'
      - '^It is recommended to use `self\.log\(.*sync_dist=True'
      - '^Attribute ''\w+'' is an instance of `nn\.Module` and is already saved'
      - '^There is a wandb run already in progress'
      - '^The number of training (?:batches|samples) \(\d+\) is smaller than the logging interval'
      - 'will save all targets and predictions in (?:the )?buffer'
      - '^Found \d+ module\(s\) in eval mode at the start'
    examples:
      - '💡 Tip: For seamless cloud uploads and versioning, try installing litmodels'
      - 'The ''val_dataloader'' does not have many workers which may be a bottleneck.'

  - name: lightning-finished
    means: success
    match: '`Trainer\.fit` stopped: `max_(?:epochs|steps)=\d+` reached'
    examples:
      - '`Trainer.fit` stopped: `max_epochs=20` reached.'

  - name: lightning-interrupted
    means: stop
    match: '^Detected KeyboardInterrupt, attempting graceful shutdown'
    examples:
      - 'Detected KeyboardInterrupt, attempting graceful shutdown ...'

  - name: lightning-child-killed
    means: error
    match: 'Child process with PID \d+ terminated with code -9\.'
    advice: >-
      A rank was killed and printed nothing, which usually means that the host (not the GPU) ran out of
      memory. Ask for more RAM or load less.
    source: https://github.com/deepspeedai/DeepSpeed/issues/4239
    examples:
      - '[rank: 1] Child process with PID 4102 terminated with code -9. Forcefully terminating all other processes to avoid zombies'

  - name: lightning-child-failed
    means: wrapper
    match: 'Child process with PID \d+ terminated with code '
    examples:
      - '[rank: 1] Child process with PID 4102 terminated with code 1. Forcefully terminating all other processes to avoid zombies'
