"""Pipelines from `--lang` alone, whose reader and scorer of bases never saw the language."""

from dataclasses import replace

import spacy

from spacy_morphseg.lexicon.walks import Walker
from spacy_morphseg.pipeline.languages import blank_pipeline
from spacy_morphseg.readers.gold import read_gold
from spacy_morphseg.starter import LABELS_PATH
from spacy_morphseg.storage.morphology import Morphology

from .fit_bases import held_out_bases
from .fit_reader import held_out_reader
from .workspace import Workspace


def held_out_model(
    space: Workspace, lang: str, starter: bool = True, edges: bool = True
) -> Morphology:
    return held_out(space, space.model(lang, starter), starter, edges)


def held_out(space: Workspace, model: Morphology, starter: bool, edges: bool) -> Morphology:
    lexicon, lang = model.lexicon, str(model.cutter.lang)
    if edges:
        lexicon = replace(lexicon, base_scorer=held_out_bases(space, lang))
        path = LABELS_PATH / f"{lang}.tsv"
        labelled = read_gold(path, lang) if starter and path.exists() else ()
        lexicon = Walker(lexicon, model.cutter, labelled).with_stored_edges()
    reader = replace(model.reader, network=held_out_reader(space, lang))
    return replace(model, lexicon=lexicon, reader=reader)


def with_segmenter(
    model: Morphology, nlp: spacy.Language | None = None, **config
) -> spacy.Language:
    nlp = nlp or blank_pipeline(model.cutter.lang)
    nlp.add_pipe("morph_segmenter", config=config)._use(model)
    return nlp
