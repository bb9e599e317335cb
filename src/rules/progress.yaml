# Progress bars, the names of metrics, and print-outs that must stay whole.
# A bar's match ends where the bar does: anything after it is another message.
rules:
  - name: bar-yolo-nan
    means: bar
    match: '^(?<label>\d+/\d+ +[\d.]+G\b[^|━]*?   nan [^|━]*?) *\d+%(?:\|[^|]*\|| [━╸─]+) *(?<done>\d+)/(?<total>\d+)(?: \[[^\]]*\]|.*)'
    alert: nan
    text: A loss column of the epoch table stopped being finite.
    examples: ['   3/50    1.9G     0.041      nan     0.02     12    640: 100%|██████| 9/9 [00:04<00:00,  2.1it/s]']

  - name: bar-tqdm
    means: bar
    match:
      - '^(?<label>[^|]*?) *(?:(?<percent>\d+)%(?: Completed )?)?\|(?:[^|]*+\|)? *(?:(?<done>\d+)/(?:(?<total>\d+)|\?)|[\d.]+\w?/[\d.]+\w?)(?: \[\d\d:\d\d| \[\d:\d\d| \[\d{3}:)(?:[^\[\]]++|\[[^\[\]]*+\])*+\]'
      - '^(?<label>[^|\[]*?) *(?<done>\d+)(?:\.\d+)?(?:[a-zA-Z]{1,5}| [a-z]+) \[\d\d:\d\d(?::\d\d)?, +[\d.?]+ ?\w*/\w+[^\]]*\]'
    examples:
      - 'Epoch 1:  25%|██▌       | 10/40 [00:01<00:03,  9.50it/s, loss=0.5]'
      - 'Validation: |          | 0/? [00:00<?, ?it/s]'
      - 'model.bin:  12%|█▏        | 1.20G/9.98G [00:10<01:10, 120MB/s]'
      - 'reading: 120it [00:02, 59.1it/s]'

  # tqdm in other dress: with no bar, as on Colab, or with the elapsed time alone, as YOLOv5 sets it.
  - name: bar-tqdm-reformatted
    means: bar
    match:
      - '^(?<label>(?:[^|%]*:)?) *(?<percent>\d+)% (?<done>\d+)/(?<total>\d+) \[\d\d:\d\d(?:[^\[\]]++|\[[^\[\]]*+\])*+\]'
      - '^(?<label>[^|]*?) *(?<percent>\d+)%\|[^|]*+\| (?<done>\d+)/(?<total>\d+)(?: \d\d:\d\d(?::\d\d)?| \d:\d\d:\d\d)'
    examples:
      - 'Epoch 1:  25% 10/40 [00:01<00:03,  9.50it/s, loss=0.5]'
      - '  3/50  1.9G  0.041  640:  25%|██▌       | 10/40 00:01'

  - name: bar-keras
    means: bar
    match:
      - '^(?<done>\d+)/(?<total>\d+) (?:\[[=>.]{5,}\]|━{5,})(?: (?:- )?(?:ETA: )?[\d:]+s?(?: \d+[mu]?s/\w+)?(?= |$))?(?: - [\w/ ]+?: -?(?:\d+(?:\.\d+)?(?:e[-+]\d\d)?|nan|inf)| - \d+[mu]?s/\w+)*'
      - '^(?<done>\d+)/Unknown(?: -)? \d+s \d+[mu]?s/step(?: - [\w/]+: -?(?:\d+(?:\.\d+)?(?:e[-+]\d\d)?|nan|inf))*'
    examples:
      - ' 12/113 ━━━━━━━━━━━━━━━━━━━━ 1s 15ms/step - accuracy: 0.1063 - loss: 2.2698'
      - ' 240/1875 [==>...........................] - ETA: 18s - loss: 0.4657'
      - '     7/Unknown 1s 12ms/step - loss: 0.4657'

  - name: bar-rich
    means: bar
    match: '^(?<label>[^━╸╺─]*?) +(?=[━╸╺]{0,3}(?:━━|──))[━╸╺─]++(?<=[━╸╺─]{5}) +(?:(?<percent>\d+)%|(?<done>\d+)/(?<total>\d+)|[\d.]+/[\d.]+ \w+).*'
    examples:
      - 'Batches ━━━━━╺━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━  12% 0:00:02'
      - '  1/50   2.1G   1.204   640:  25% ━━━╸──────── 2/8 2.5it/s 0.9s<2.4s'
      - 'Epoch 1/2 ━━━━━━━━━━━━━━━━ 20/20 0:00:01 • 0:00:00 22.28it/s train_loss: 0.777'

  # Names of metrics. Any other name counts if its value has a fraction, or beside one of these.
  # A whole bar is looked up too: one that is `none` loads or prepares something, and counts no steps.
  - name: metric-chore
    means: metric
    as: none
    match:
      - '(?i)^(?:(?:down|up|re)?load|fetch|resolv|extract|unpack|copy|sav|writ|read|scann|cach|index|pars|tokeniz|preprocess|filter|convert|pack|shuffl|compil|captur|initiali[sz]|build|prepar|remapp|cast)(?:ing)?\b[^|━%=]*+[%|━]'
      - '(?i)^(?:map|running tokenizer|applying \w+ template|generating \w+ split|grouping texts|sanity check(?:ing)?|finding best initial lr|(?:train|val): scanning)\b[^|━%]*+[%|━]'
      - '[\d ][kKMG]?i?B/s(?:\]| eta| \d|$)'
    examples:
      - 'Loading checkpoint shards:  50%|█████     | 1/2 [00:03<00:03,  3.10s/it]'
      - 'Map (num_proc=8):  56%|█████▋    | 9579/16994 [00:21<00:12, 601.2 examples/s]'
      - 'model.bin:  12%|█▏        | 1.20G/9.98G [00:10<01:10, 120MB/s]'
    counterexamples: [mAP, load, 'Epoch 1:  25%|██▌       | 10/40 [00:01<00:03,  9.50it/s]']

  - name: metric-epoch
    means: metric
    as: epoch
    match: '(?i)^(?:train(?:ing)?/)?epoch$'
    examples: [epoch, Epoch]

  - name: metric-step
    means: metric
    as: step
    match: '(?i)^(?:train(?:ing|er)?/)?(?:(?:global_)?step|iter|iteration|num_updates)$'
    examples: [step, global_step, iteration]
    counterexamples: [max_steps]

  - name: metric-address
    means: metric
    as: none
    match: '(?i)^(?:cuda|xla|xpu|npu|hpu|mps|localhost)$|\.(?:py|cc|cpp|cu|log)$'
    examples: [cuda, train.py]

  - name: metric-record
    means: metric
    as: neutral
    match: '(?i)(?:^|[_/ -])(?:best|min|max|lowest|prev|previous|last|initial)[_ -].*loss$'
    examples: [best_loss, Best val loss]

  # Keras writes each validation result for TensorBoard twice: by epoch, and so.
  - name: metric-keras-copy
    means: metric
    as: other
    match: '(?:^|/)evaluation_\w+_vs_iterations$'
    examples: [validation/evaluation_loss_vs_iterations]

  - name: metric-duration
    means: metric
    as: other
    match: '(?i)^tim(?:e|ing)\w*/'
    examples: [timing_s/reward]

  - name: metric-loss
    means: metric
    as: loss
    match:
      - '(?i)(?:^|[_/ .-]|train|val|test|log)loss(?:es)?(?:$|[_/ -](?!scal|weight|coef|fn|func|type|lambda|factor|thresh|.*\.[a-z]{2,4}$))'
      - '[a-z]Loss$|^nll$'
    examples: [loss, val_loss, valid-mlogloss, train/loss, lm loss, loss_bbox, TotalLoss]
    counterexamples: [loss_scale, glossary, src/losses_v2.py]

  - name: metric-error
    means: metric
    as: error
    match: '(?i)(?:^|[_/ .-]|(?-i:[a-z](?=[A-Z])))(?:ppl|perplexity|mae|mape|mse|rmse|wer|cer|eer|fid|lpips|bpc|bpb|err|error_rate|(?<=[_ ])error)(?:[_/](?:train|val|valid|test|epoch|step))?$'
    examples: [ppl, val_mae, top1_error, testRMSE, mse/val]

  - name: metric-score
    means: metric
    as: score
    match: '(?i)(?:^|[_/ .-]|(?-i:[a-z](?=[A-Z])))(?:acc|accuracy|auc|auroc|auprc|f\d|precision|prec(?=@)|recall|bleu|rouge\w?|m?iou|dice|map|psnr|ssim|ndcg|mrr|(?:hr|hits?)(?=@)|mcc|r\d(?<=[_/ ]r\d)|spearmanr?|pearsonr?|exact_match|top-?\d|reward|rew_mean|score)(?:[@_]?[\d.][\d.:-]*)?(?:[_/](?:macro|micro|weighted|mean|train|val|valid|validation|test|epoch|step)|\([BM]\))?$'
    examples: [acc, val_accuracy, eval_f1_macro, Acc@1, top5, validAccuracy, mAP50-95, Accuracy/test]
    counterexamples: [acc_steps, heatmap]

  - name: metric-neutral
    means: metric
    as: neutral
    match: '(?i)(?:^|[_/ .-])(?:lr|learning[_ ]?rate|g(?:rad[_ ]?)?norm|loss[_ ]scale)$'
    examples: [lr, learning rate, grad_norm]

  - name: metric-qualifier
    means: metric
    as: qualifier
    match: '(?i)^(?:train|training|test|testing|val|valid|validation|eval|dev|best|min|max|lowest|final|avg|average|mean|total|lm|learning|grad|generator|discriminator|gen|disc|actor|critic|policy|kl|recon|reconstruction)$'
    examples: [train, Validation]
