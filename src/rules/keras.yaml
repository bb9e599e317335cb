# Keras 1 to 3.
rules:
  - name: keras-backend
    means: noise
    tag: Keras
    starts: process
    match: '^Using (?:TensorFlow|Theano|CNTK|plaidml\S*) backend\.$'
    examples:
      - 'Using TensorFlow backend.'

  - name: keras-hints
    means: noise
    tag: Keras
    match:
      - '^Do not pass an `input_shape`/`input_dim` argument to a layer'
      - '^Your `PyDataset` class should call `super\(\)\.__init__'
      - '^You are saving your model as an HDF5 file via'
      - '^Compiled the loaded model, but the compiled metrics have yet to be built'
      - '^No training configuration found in (?:the )?save file'
      - '^(?:Callbacks? method `\w+` is slow compared to the batch time|Method \(?`?on_\w+`?\)? is slow compared to the batch update)'
      - '^(?:Update your `\w+(?:\(\.\.\.\))?` call to the Keras 2 API|The semantics of the Keras 2 argument)'
      - '^(?:Custom mask layers require a config|sample_weight modes were coerced from|multiprocessing can interact badly with TensorFlow)'
      - '^The `nb_epoch` argument in `fit` has been renamed'
      - '^`\w+` will be ignored in TensorFlow \d'
      - '^At this time, the v\d\.\d+\+ optimizer .* runs slowly on'
    examples:
      - '/opt/env/lib/python3.11/site-packages/keras/src/layers/core/dense.py:87: UserWarning: Do not pass an `input_shape`/`input_dim` argument to a layer.'
      - 'WARNING:absl:Compiled the loaded model, but the compiled metrics have yet to be built.'

  - name: keras-mixed-precision
    means: noise
    tag: Keras
    match: '^Mixed precision compatibility check \(mixed_float16\): OK'
    continues: '^Your GPUs? will likely run quickly with dtype policy'
    examples:
      - |
        INFO:tensorflow:Mixed precision compatibility check (mixed_float16): OK
        Your GPUs will likely run quickly with dtype policy mixed_float16 as they all have compute capability of at least 7.0

  - name: keras-out-of-data
    means: warning
    match: '^Your input ran out of data; interrupting training'
    examples:
      - 'WARNING:tensorflow:Your input ran out of data; interrupting training.'

  - name: keras-invalid-loss
    means: warning
    match: 'Batch (?<batch>\d+): Invalid loss, terminating training'
    alert: nan
    text: >-
      The loss stopped being finite at batch {batch}, and Keras ended the training.
    examples:
      - 'Batch 41: Invalid loss, terminating training'

  - name: keras-early-stopping
    means: success
    match: '^Epoch \d+: early stopping$'
    examples:
      - 'Epoch 12: early stopping'

  # A layer wraps the real message between these two.
  - name: keras-layer-error
    means: error
    in: traceback
    vague: true
    match: 'Exception encountered when calling (?:layer ["''][^"'']+["''].*|[\w.]+\(\))\.$'
    examples:
      - 'ValueError: Exception encountered when calling Functional.call().'

  - name: keras-layer-arguments
    means: detail
    in: traceback
    match:
      - '^(?:Call a|A)rguments received(?: by .*)?:$'
      - '^• \w+='
    examples:
      - 'Arguments received by Functional.call():'
      - '• training=True'

  # Failures. Those with no advice say what to do themselves.
  - name: keras-input-rank
    means: error
    in: traceback
    match: 'is incompatible with (?:the )?layer(?: \S+)?:[: ]+expected (?:min_)?ndim='
    advice: >-
      The count includes the batch: recurrent layers take (batch, steps, features) and Conv2D (batch, height,
      width, channels). A recurrent layer that feeds another needs return_sequences=True.
    source: keras/src/layers/input_spec.py in Keras 3.15
    examples:
      - 'ValueError: Input 0 of layer "lstm" is incompatible with the layer: expected ndim=3, found ndim=2. Full shape received: (None, 40)'
      - 'ValueError: Input 0 of layer conv2d is incompatible with the layer: : expected min_ndim=4, found ndim=3.'

  - name: keras-input-width
    means: error
    in: traceback
    match: 'is incompatible with (?:the )?layer(?: \S+)?: +expected axis -1 of input shape to have value (?<wanted>\d+),? but received input with shape [(\[].*?(?<given>\d+)[)\]]'
    advice: >-
      The model was built for {wanted} features or channels and got {given}. Prepare the input as it was when
      the model was built, or build the model for this one.
    source: keras/src/layers/input_spec.py in Keras 3.15
    examples:
      - 'ValueError: Input 0 of layer "dense" is incompatible with the layer: expected axis -1 of input shape to have value 4, but received input with shape (None, 5)'

  - name: keras-input-shape
    means: error
    in: traceback
    match: 'is incompatible with (?:the )?layer(?: \S+)?: +expected '
    advice: >-
      The model's Input shape must be that of one sample, and the data must have a batch dimension in front,
      even for a single sample.
    source: keras/src/layers/input_spec.py in Keras 3.15
    examples:
      - 'ValueError: Input 0 of layer "net" is incompatible with the layer: expected shape=(None, 28, 28), found shape=(28, 28)'

  - name: keras-target-shape
    means: error
    in: traceback
    match:
      - 'Arguments `target` and `output` must have the same (?:rank|shape)'
      - 'Shapes \(None, 1\) and \(None, \d+\) are incompatible'
    advice: >-
      The labels do not have the output's shape. Use categorical_crossentropy with one-hot labels and
      sparse_categorical_crossentropy with integer labels.
    source: keras/src/backend/tensorflow/nn.py in Keras 3.15
    examples:
      - 'ValueError: Arguments `target` and `output` must have the same rank (ndim). Received: target.shape=(None,), output.shape=(None, 4)'

  - name: keras-cardinality
    means: error
    in: traceback
    match: 'Data cardinality is ambiguous'
    examples:
      - 'ValueError: Data cardinality is ambiguous. Make sure all arrays contain the same number of samples.'

  - name: keras-saved-model-format
    means: error
    in: traceback
    match: 'Keras 3 only supports V3 `\.keras`'
    examples:
      - 'ValueError: File format not supported: filepath=export/1. Keras 3 only supports V3 `.keras` files and legacy H5 format files (`.h5` extension).'

  - name: keras-custom-object
    means: error
    in: traceback
    match:
      - 'Could not locate (?:class|function) ''(?<name>[^'']+)'''
      - 'Unknown (?:layer|loss function|metric function): ''?(?<name>\w+)'
    advice: >-
      The saved model uses {name}, which Keras does not know here. Import it and pass it in custom_objects, or
      register it with register_keras_serializable.
    source: keras/src/saving/serialization_lib.py in Keras 3.15
    examples:
      - 'TypeError: Could not locate class ''PatchEncoder''. Make sure custom classes are decorated with `@keras.saving.register_keras_serializable()`.'

  # Common mistakes. These are fallbacks, so that advice alone does not make a line the headline of a chain.
  - name: keras-sparse-target
    means: error
    in: traceback
    fallback: true
    match: 'Argument `output` must have rank \(ndim\) `target\.ndim - 1`'
    advice: >-
      sparse_categorical_crossentropy takes class numbers. For one-hot labels, use categorical_crossentropy.
    source: reproduced with Keras 3.15
    examples:
      - 'ValueError: Argument `output` must have rank (ndim) `target.ndim - 1`. Received: target.shape=(None, 4), output.shape=(None, 4)'

  - name: keras-loss-shape
    means: error
    in: traceback
    fallback: true
    match: 'Dimensions must be equal, but are (?<first>\d+) and (?<second>\d+) for ''\{\{node (?:compile_loss|mean_\w+_error)/'
    advice: >-
      The labels and the model's output have sizes {first} and {second}. Give the last layer one unit for each
      value of a label.
    source: reproduced with Keras 3.15
    examples:
      - 'ValueError: Dimensions must be equal, but are 2 and 3 for ''{{node compile_loss/mse/sub}} = Sub[T=DT_FLOAT](a, b)'''

  - name: keras-version-2-api
    means: error
    in: traceback
    fallback: true
    match:
      - 'object has no attribute ''output_shape'''
      - 'Argument\(s\) not recognized: \{''lr'''
      - 'No module named ''(?:tensorflow\.)?keras\.(?:engine|wrappers\.scikit_learn|layers\.(?:core|convolutional|recurrent|merge|experimental)|utils\.\w+_utils)'''
    advice: >-
      This looks like code for an older Keras, and TensorFlow has come with Keras 3 since 2.16. Port it, or install the
      versions that it was written for.
    source: reproduced with Keras 3.15
    examples:
      - 'AttributeError: ''Dense'' object has no attribute ''output_shape'''
      - 'ModuleNotFoundError: No module named ''keras.engine'''
