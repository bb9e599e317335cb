# Hugging Face: transformers, tokenizers, datasets, accelerate, the hub, and bitsandbytes beside them.
rules:
  - name: huggingface-logger
    means: header
    match: '^\[transformers\] '
    examples:
      - '[transformers] `torch_dtype` is deprecated! Use `dtype` instead!'

  - name: huggingface-fork-warning
    means: noise
    tag: tokenizers
    match: 'huggingface/tokenizers: The current process just got forked'
    continues: '^(?:To disable this warning, you can either:|- Avoid using `tokenizers` before the fork|- Explicitly set the environment variable TOKENIZERS_PARALLELISM)'
    examples:
      - |
        huggingface/tokenizers: The current process just got forked, after parallelism has already been used. Disabling parallelism to avoid deadlocks...
        To disable this warning, you can either:
        - Avoid using `tokenizers` before the fork if possible
        - Explicitly set the environment variable TOKENIZERS_PARALLELISM=(true | false)

  - name: huggingface-tokenizer-hints
    means: noise
    tag: tokenizers
    match:
      - '^You''re using a \w+ tokenizer\. Please note that with a fast tokenizer'
      - '^You are using the (?:default )?legacy behaviou?r of the '
      - '^Special tokens have been added in the vocabulary'
      - '^Using a slow image processor as `use_fast` is unset'
      - '^Setting TOKENIZERS_PARALLELISM=false for forked'
      - '^The sentencepiece tokenizer that you are converting to a fast'
      - '^The tokenizer has new PAD/BOS/EOS tokens that differ'
      - '^(?:Truncation was not explicitly activated but|Be aware, overflowing tokens are not returned|Using \w+_token, but it is not set yet)'
    examples:
      - 'You''re using a BertTokenizerFast tokenizer. Please note that with a fast tokenizer, using the `__call__` method is faster'

  - name: huggingface-hints
    means: noise
    tag: transformers
    match:
      - '^Setting `pad_token_id` to `eos_token_id`'
      - '^Explicitly passing a `revision` is encouraged when loading'
      - '^`use_cache=True` is incompatible with gradient checkpointing'
      - '^`\w+` is deprecated! Use `\w+` instead!'
      - '^The following generation flags are not valid and may be ignored'
      - '^(?:Detected kernel version [\d.]+, which is below|No label_names provided for model class|max_steps is given, it will override|Using (?:auto|cuda_amp|amp|cpu_amp) half precision backend|PyTorch: setting up devices|The default value for the training argument `--report_to`)'
      - '^The following columns in the \w+ set +don''t have a corresponding argument'
      - '^(?:Could not estimate the number of tokens of the input|Trainer\.tokenizer is now deprecated|We detected that you are passing `past_key_values` as a tuple|`loss_type=None` was set in the config|The model was loaded with use_flash_attention_2)'
      - '^The `run_name` is currently set to the same value as `TrainingArguments'
      - '^(?:PyTorch|TensorFlow|JAX|Polars|Duckdb|Apache Beam) version \S+ available\.$'
      - '^(?:Using the `WANDB_DISABLED` environment variable is deprecated|Automatic Weights & Biases logging enabled)'
      - '^(?:Training completed\. Do not forget to share your model)'
      - '^(?:The new (?:embeddings|lm_head weights) will be initialized from a multivariate|You are attempting to use Flash Attention \S+ with a model not initialized on GPU|The input hidden states seems to be silently casted|Casting fp32 inputs back to )'
      - '^The attention mask (?:and the pad token id were not set|is not set and cannot be inferred)'
      - '^You are using an old version of the checkpointing format'
      - '^None of PyTorch, TensorFlow >= 2\.0, or Flax have been found'
      - '^(?:The cache for model files in Transformers v|`low_cpu_mem_usage` was None, now |Sliding Window Attention is enabled but not implemented|We will use \d+% of the memory on device)'
      - '^(?:Starting from v[\d.]+, the `logits` model output|You seem to be using the pipelines sequentially|Found safetensors installation, but|Caching is incompatible with gradient checkpointing)'
      - '^(?:Some non-default generation parameters are set in|Non-default generation parameters: |Both `max_new_tokens` \(=\d+\) and `max_length`)'
      - '^`do_sample` is set to `False`\. However, '
      - '^(?:The model is already on multiple devices\. Skipping|average_tokens_across_devices is (?:set to )?True but|The argument `trust_remote_code` is to be used with Auto)'
      - '^The parameters? `(?:output_attentions|return_dict)`.* cannot be (?:updated when calling a model|set in graph mode)'
      - '^(?:Could not find a config file in .* will assume that the vocabulary|Setting `save_embedding_layers` to `True`|fan_in_fan_out is set to \w+ but the target module|Upcasted low precision parameters in )'
    examples:
      - 'Setting `pad_token_id` to `eos_token_id`:50256 for open-end generation.'
      - '`torch_dtype` is deprecated! Use `dtype` instead!'

  - name: huggingface-loading
    means: noise
    tag: model files
    match:
      - '^(?:loading configuration file|loading weights file|loading feature extractor configuration file) \S+(?: from cache at |\.(?:json|bin|safetensors)$)'
      - '^loading file (?:\S+ from cache at |\S*(?:tokenizer\.json|tokenizer\.model|tokenizer_config\.json|special_tokens_map\.json|added_tokens\.json|chat_template\.jinja|spiece\.model|merges\.txt|vocab\.(?:txt|json))$|None$)'
      - '^(?:All model checkpoint weights were used when|All the weights of \w+ were initialized from|If your task is similar to the task the model of the checkpoint|Instantiating \w+ model under default dtype|Generation config file not found|Could not locate the tokenizer configuration file)'
      - '^- This IS (?:NOT )?expected if you are initializing '
      - '^You should probably TRAIN this model on a down-stream task'
      - '^(?:Configuration saved in(?= \S*config\.json)|tokenizer config file saved in|Special tokens file saved in|added tokens file saved in|chat template saved in|Image processor saved in|Feature extractor saved in) '
      - '^(?:loading archive file|loading vocabulary file) \S+ from cache at '
      - '^Will use (?:torch_)?dtype=\S+ as defined in model''s config'
      - '^Generate config GenerationConfig \{\}$'
      - '^`\w+_config_dict` is provided which will be used to initialize `'
      - '^Detected DeepSpeed ZeRO-\d: activating zero\.init'
    examples:
      - 'loading configuration file config.json from cache at /cache/models--org--tiny/config.json'
      - '- This IS expected if you are initializing BertModel from the checkpoint of a model trained on another task'
      - 'loading file tokenizer_config.json'
    counterexamples:
      - 'loading file data/train.csv'

  - name: huggingface-model-configuration
    means: noise
    tag: model config
    match: '^(?:Model config |Generate config )(?:\w+Config )?\{$'
    continues: '^(?:"[^"]*"(?:: .*|,)?|[\]\[{}],?|-?[\d.]+,|null,?)$'
    at-most: 2000
    examples:
      - |
        Model config GPT2Config {
          "n_layer": 12,
          "vocab_size": 50257
        }

  - name: huggingface-training-arguments
    means: noise
    tag: arguments
    match: 'Training/evaluation parameters \w+\($'
    continues: '^(?:\w+=.*,|\))$'
    at-most: 400
    examples:
      - |
        Training/evaluation parameters TrainingArguments(
        adafactor=False,
        )

  - name: huggingface-untrained-weights
    means: warning
    match: '^Some weights of \w+ were not initialized from the model checkpoint'
    examples:
      - 'Some weights of BertForSequenceClassification were not initialized from the model checkpoint at org/tiny and are newly initialized: [''classifier.bias'']'

  - name: huggingface-dataset-cache
    means: noise
    tag: dataset cache
    match:
      - '^(?:Overwrite dataset info from restored data|Loading Dataset [iI]nfos? from |Found cached dataset |Reusing dataset |Using custom data configuration |No config specified, defaulting to)'
      - '^(?:Loading cached (?:processed dataset|shuffled indices|split indices|sorted indices)|Caching (?:processed dataset|indices mapping) at |Process #\d+ will write at |Spawning \d+ processes$|Concatenating \d+ shards$)'
      - '^(?:Downloading and preparing dataset |Dataset \S+ downloaded and prepared to |Using the latest cached version of the )'
      - '^(?:Downloading took [\d.]+ min|Checksum Computation took|Unable to verify (?:checksums|splits sizes)|Repo card metadata block was not found)'
    examples:
      - 'Loading cached processed dataset at /cache/reviews/cache-0a1b2c.arrow'

  - name: huggingface-hub
    means: noise
    tag: hub
    match:
      - '^(?:The token has not been saved to the git credential|Token (?:is valid \(permission|will not been saved to git|has not been saved to git)|Your token has been saved (?:to|in) )'
      - '^Note: Environment variable ?`HF_TOKEN` is set'
      - '^Xet Storage is enabled for this repo, but'
      - '^(?:Warning: )?You are sending unauthenticated requests to the HF Hub'
      - '^HTTP Request: (?:GET|HEAD) https://huggingface\.co/\S+ "HTTP/[\d.]+ (?:[23]|404)'
      - '^`huggingface_hub` cache-system uses symlinks by default'
      - '^The secret `HF_TOKEN` does not exist in your Colab secrets'
    continues: '^(?:Login successful$|To authenticate with the Hugging Face Hub|You will be able to reuse this secret|Please note that authentication is recommended|To support symlinks on Windows)'
    examples:
      - |
        Your token has been saved to /cache/token
        Login successful

  - name: huggingface-remote-code
    means: noise
    tag: hub
    match: '^A new version of the following files was downloaded from '
    continues: '^(?:- \S+\.py$|\. Make sure to double-check they do not contain)'
    examples:
      - |
        A new version of the following files was downloaded from https://huggingface.co/org/tiny:
        - modeling_tiny.py

  - name: huggingface-background-conversion
    means: handled
    match: '^Exception in thread Thread-auto_?conversion'
    examples:
      - 'Exception in thread Thread-auto_conversion:'

  - name: huggingface-launch-defaults
    means: noise
    tag: launcher
    starts: launcher
    match: '^The following values were not passed to `accelerate launch`'
    continues: '^(?:`--\w+` was set to a value of|More than one GPU was found|If this was unintended please pass|To avoid this warning pass in values)'
    examples:
      - |
        The following values were not passed to `accelerate launch` and had defaults used instead:
        `--num_machines` was set to a value of `1`

  - name: huggingface-bitsandbytes-banner
    means: noise
    tag: bitsandbytes
    match:
      - '^=+BUG REPORT=+$'
      - '^Welcome to bitsandbytes\. For bug reports'
      - '^CUDA SETUP: (?:CUDA runtime path found|Highest compute capability|Detected CUDA version|Loading binary)'
      - '^bin \S+libbitsandbytes_cuda'
      - '^(?:WARNING: )?The following directories listed in your path were found to be non-existent'
      - '^MatMul8bitLt: inputs will be cast from'
    continues: '^(?:python -m bitsandbytes$|and submit this information together|For effortless bug reporting|={40,}$)'
    examples:
      - |
        Welcome to bitsandbytes. For bug reports, please run
        python -m bitsandbytes

  - name: huggingface-unsloth-banner
    means: noise
    tag: banner
    match:
      - 'Unsloth: Will patch your computer to enable'
      - 'Unsloth Zoo will now patch everything'
      - 'Free (?:Apache )?license: http://github\.com/unslothai'
      - '^Unsloth: Fast downloading is enabled'
      - '^Unsloth: Will smartly offload gradients'
    examples:
      - '🦥 Unsloth Zoo will now patch everything to make training faster!'

  - name: huggingface-unsloth-gpu
    means: keep
    match: '/\| +(?:GPU: )?(?<gpu_name>[A-Z][^.]+)\.(?: Num GPUs = \d+\.)? Max memory: (?<gpu_usable>[\d.]+ GB)'
    sets: [gpu-found, gpu-used]
    examples:
      - '\\   /|    NVIDIA A30. Num GPUs = 1. Max memory: 23.5 GB. Platform: Linux.'

  - name: huggingface-trainer-started
    means: text
    starts: process
    match: '^\*{5} Running training \*{5}$'
    examples:
      - '***** Running training *****'

  - name: huggingface-trainer-finished
    means: success
    match: '\{''train_runtime'': '
    examples:
      - '{''train_runtime'': 120.5, ''train_samples_per_second'': 33.2, ''train_loss'': 0.41, ''epoch'': 2.0}'

  # Math-Verify scores such an answer as wrong and goes on.
  - name: huggingface-answer-not-compared
    means: handled
    as: if-caught
    match: '^Error during comparison$'
    examples:
      - '(Runner pid=4101) Error during comparison'
    counterexamples:
      - 'Error during comparison of the two checkpoints'

  # Failures. Those with no advice say what to do themselves.
  - name: huggingface-gated-repository
    means: error
    in: traceback
    match:
      - 'You are trying to access a gated repo'
      - 'Cannot access gated repo for url'
    continues: '^(?:Make sure to (?:have|request) access|40[13] Client Error|Cannot access gated repo|Access to model )'
    advice: >-
      The model is gated. Request access on its page, then log in on this machine or set HF_TOKEN.
    source: transformers/utils/hub.py in transformers 5.17
    examples:
      - 'OSError: You are trying to access a gated repo.'

  - name: huggingface-unknown-repository
    means: error
    in: traceback
    match:
      - 'is not a local folder and is not a valid model identifier'
      - 'Repo id must (?:be in the form|use alphanumeric)'
    continues: '^If this is a private repository'
    advice: >-
      No local folder has this name, so it was taken as a model on the hub, which does not have it either.
      Check the path; a private model needs a token.
    source: transformers/utils/hub.py in transformers 5.17
    examples:
      - 'OSError: out/best is not a local folder and is not a valid model identifier listed on ''https://huggingface.co/models'''

  - name: huggingface-hub-unreachable
    means: error
    in: traceback
    match: 'We couldn''t connect to ''[^'']+'' to load'
    continues: '^Check(?:out)? your internet connection'
    advice: >-
      The hub is out of reach and the files are not cached. Download them where there is a network, then run
      with HF_HUB_OFFLINE=1.
    source: https://github.com/huggingface/transformers/blob/main/docs/source/en/troubleshooting.md
    examples:
      - 'OSError: We couldn''t connect to ''https://huggingface.co'' to load the files, and couldn''t find them in the cached files.'

  - name: huggingface-unknown-architecture
    means: error
    in: traceback
    match: 'has model type `[^`]+` but Transformers does not recognize'
    examples:
      - 'ValueError: The checkpoint you are trying to load has model type `newnet` but Transformers does not recognize this architecture.'

  - name: huggingface-no-pad-token
    means: error
    in: traceback
    match: 'Asking to pad but the tokenizer does not have a padding token'
    examples:
      - 'ValueError: Asking to pad but the tokenizer does not have a padding token.'

  - name: huggingface-ragged-batch
    means: error
    in: traceback
    match: 'Unable to create tensor, you should probably activate truncation'
    examples:
      - 'ValueError: Unable to create tensor, you should probably activate truncation and/or padding with ''padding=True'' ''truncation=True'''

  - name: huggingface-no-loss
    means: error
    in: traceback
    match: 'The model did not return a loss from the inputs'
    advice: >-
      The batch had no labels, or the model has no head that computes a loss. Name the column "labels", and
      load a model class made for the task.
    source: transformers/trainer.py in transformers 5.17
    examples:
      - 'ValueError: The model did not return a loss from the inputs, only the following keys: logits.'

  - name: huggingface-map-worker-died
    means: error
    in: traceback
    match: 'One of the subprocesses has abruptly died during map operation'
    advice: >-
      A map worker was killed, often for lack of RAM. Lower num_proc or writer_batch_size, or run without
      num_proc to see an error.
    source: https://github.com/huggingface/datasets/issues/6814
    examples:
      - 'RuntimeError: One of the subprocesses has abruptly died during map operation.To debug the error, disable multiprocessing.'

  # The Trainer logs a loss that is not finite as 0.0, unless logging_nan_inf_filter is off.
  - name: huggingface-hidden-nan
    means: text
    match: "'loss': '?0(?:\\.0)?'?, (?:'grad_norm': nan|'grad_norm': 'nan)"
    alert: nan
    text: The gradient norm is NaN and the loss reads 0, which is how the Trainer logs a loss that is not finite.
    examples:
      - "{'loss': 0.0, 'grad_norm': nan, 'learning_rate': 2e-05, 'epoch': 0.4}"
    counterexamples:
      - "{'loss': 0.7, 'grad_norm': nan, 'learning_rate': 2e-05, 'epoch': 0.4}"

  - name: huggingface-renamed-strategy
    means: error
    in: traceback
    fallback: true
    match: 'unexpected keyword argument ''evaluation_strategy'''
    advice: >-
      This version of transformers calls it eval_strategy.
    source: transformers/training_args.py in transformers 5.17
    examples:
      - 'TypeError: TrainingArguments.__init__() got an unexpected keyword argument ''evaluation_strategy'''

  - name: huggingface-renamed-tokenizer
    means: error
    in: traceback
    fallback: true
    match: 'Trainer\.__init__\(\) got an unexpected keyword argument ''tokenizer'''
    advice: >-
      This version calls it processing_class.
    source: transformers/trainer.py in transformers 5.17
    examples:
      - 'TypeError: Trainer.__init__() got an unexpected keyword argument ''tokenizer'''
