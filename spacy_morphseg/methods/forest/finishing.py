"""What follows from a lexicon's words once their cuts and kinds are settled."""

from dataclasses import replace

import numpy as np

from ...data.dictionary import real_spellings
from ...data.training_data import TrainingData
from ...lexicon.table import Lexicon
from ...lexicon.walks import Walker
from ...segmentation.cutter import Cutter
from ...text.words import fold_all
from .variants import group_variants

N_AFFIX_WORDS = 50_000  # The commonest words, from which affixes' variants are learnt.


def finished(lexicon: Lexicon, cutter: Cutter, data: TrainingData) -> Lexicon:
    common = lexicon.words[np.arange(min(len(lexicon.counts), N_AFFIX_WORDS))]
    variants = group_variants([(morphs, cutter.kinds(morphs)) for morphs in cutter.segment(common)])
    given = list(data.lemmas.values())
    spellings = {
        **(data.dictionary.spellings if data.dictionary else {}),
        **data.vocabulary.spellings,
        **real_spellings(given, fold_all(given, data.lang), [1] * len(given)),
    }
    known = lexicon.words.find(fold_all(spellings, data.lang)) >= 0
    spellings = {key: spellings[key] for key in sorted(np.array(list(spellings), object)[known])}
    lexicon = Walker(lexicon, cutter, data.starter_gold).with_stored_edges()
    return replace(lexicon, variants=variants, spellings=spellings)
