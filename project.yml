title: "spacy-morphseg"
description: >
  Train a morph segmenter, score it and package it. Set a var with the folder first:
  spacy project run all . --vars.lang tr --vars.corpus tr.txt

vars:
  lang: "en"
  # With no corpus, words or vectors, English trains on the Wikipedia sample in gensim, and
  # other languages on wordfreq's list.
  corpus: ""
  words: ""
  vectors: ""
  # Set this to "true" to train no vectors, which needs no gensim.
  no_vectors: ""
  # Labelled words: `gold` is only scored, and `train_gold` is learnt from.
  gold: ""
  train_gold: ""
  lemmas: ""
  # Training again keeps the earlier labels, method and settings. Set this to "true" to drop them.
  fresh: ""
  method: ""
  # Set this to "false" to leave out the shipped labels and the lemma dictionary.
  starter: ""
  # The marks and digits that are letters, if the data does not show them.
  letters: ""
  encoding: ""
  data_license: ""
  # A file such as configs/default.cfg.
  config: ""
  name: "morphseg"
  version: "0.1.0"
  plugin_url: ""
  # CoNLL-U files, for the `tagger` workflow.
  treebank_train: ""
  treebank_dev: ""
  # Set this to "false" if the segmenter has no vectors.
  tagger_vectors: "true"
  tagger_steps: 4000

directories: ["corpus", "metrics", "packages", "training"]

workflows:
  all: ["train", "evaluate", "package"]
  tagger: ["convert", "train-tagger", "package-tagger"]

# --project drops empty vars, and the quotes that spaCy leaves in place on Windows.
# Steps never skip: spaCy cannot watch an input whose var may be empty.
commands:
  - name: "train"
    help: "Learn the segmenter and the vectors, and write a report."
    script:
      - >-
        python -m spacy_morphseg --project train training/${vars.lang} --lang ${vars.lang}
        --config "${vars.config}" --corpus "${vars.corpus}" --words "${vars.words}"
        --vectors "${vars.vectors}" --gold "${vars.train_gold}" --dev "${vars.gold}"
        --method "${vars.method}" --encoding "${vars.encoding}" --letters "${vars.letters}"
        --lemmas "${vars.lemmas}" --starter "${vars.starter}" --fresh "${vars.fresh}"
        --no-vectors "${vars.no_vectors}" --data-license "${vars.data_license}" --english-sample
    outputs_no_cache: ["training/${vars.lang}"]
    no_skip: true

  - name: "evaluate"
    help: "Score the segmenter on the gold var's words."
    script:
      - >-
        python -m spacy_morphseg --project evaluate training/${vars.lang} "${vars.gold}"
        --encoding "${vars.encoding}" --output metrics/${vars.lang}.json
    deps: ["training/${vars.lang}"]
    outputs_no_cache: ["metrics/${vars.lang}.json"]
    no_skip: true

  - name: "package"
    help: "Build the pipeline's wheel, and the plugin's beside it."
    script:
      - >-
        python -m spacy_morphseg --project package training/${vars.lang} packages --name ${vars.name}
        --version ${vars.version} --plugin-url "${vars.plugin_url}"
      - "python -m build --wheel --no-isolation --outdir packages"
    deps: ["training/${vars.lang}"]
    no_skip: true

  - name: "convert"
    help: "Convert the treebank for spaCy."
    script:
      - >-
        python -m spacy_morphseg --project convert "${vars.treebank_train}"
        corpus/${vars.lang}.train.spacy
      - >-
        python -m spacy_morphseg --project convert "${vars.treebank_dev}"
        corpus/${vars.lang}.dev.spacy
    outputs_no_cache: ["corpus/${vars.lang}.train.spacy", "corpus/${vars.lang}.dev.spacy"]
    no_skip: true

  - name: "train-tagger"
    help: "Train a tagger and a morphologizer on the frozen segmenter."
    script:
      - >-
        python -m spacy train configs/tagger.cfg --output training/${vars.lang}_tagger
        --nlp.lang ${vars.lang} --paths.segmenter training/${vars.lang}
        --paths.train corpus/${vars.lang}.train.spacy --paths.dev corpus/${vars.lang}.dev.spacy
        --training.max_steps ${vars.tagger_steps}
        --components.tok2vec.model.embed.include_static_vectors ${vars.tagger_vectors}
    deps: ["training/${vars.lang}", "corpus/${vars.lang}.train.spacy"]
    outputs_no_cache: ["training/${vars.lang}_tagger/model-best"]
    no_skip: true

  - name: "package-tagger"
    help: "Build the tagger's wheel."
    script:
      - >-
        python -m spacy_morphseg --project package training/${vars.lang}_tagger/model-best packages
        --name ${vars.name}_tagger --version ${vars.version} --plugin-url "${vars.plugin_url}"
    deps: ["training/${vars.lang}_tagger/model-best"]
    no_skip: true
