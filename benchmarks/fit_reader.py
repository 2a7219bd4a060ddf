"""Fit the network that chooses among a token's readings, and write it into the package.

It is fitted on dev files of Universal Dependencies (English EWT, German GSD, Spanish PUD,
Portuguese Bosque, Romanian RRT, Russian GSD, Slovenian SSJ, Lithuanian ALKSNIS, Dutch Alpino and
Swedish Talbanken; CC BY-SA), and on model-labelled tokens with clitics.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import batched, chain

import numpy as np
from spacy.tokens import Doc

from spacy_morphseg.analysis.context import Flag, Tokens
from spacy_morphseg.methods.reading.choices import Choices, right_answers
from spacy_morphseg.methods.reading.learning import WEIGHTS_PATH
from spacy_morphseg.methods.shared_weights import write_weights
from spacy_morphseg.numeric.multimap import Multimap
from spacy_morphseg.numeric.network import Network
from spacy_morphseg.pipeline.languages import blank_pipeline
from spacy_morphseg.pipeline.surroundings import Surroundings
from spacy_morphseg.storage.morphology import Morphology
from spacy_morphseg.text.words import fold_all, unaccented

from . import treebanks
from .treebanks import Sentences, Word
from .word_scores import read_table
from .workspace import LABELS, Workspace

CREDIT = " ".join(__doc__.split("\n\n")[1].split())
TAGGERS = {"en": "en_core_web_sm", "de": "de_core_news_sm"}
STEPS, UNITS, DECAY, N_SEEDS = 5000, 32, 0.08, 3
DEFERENCE = 0.3  # The dictionary's vote, where a treebank's is 1.
Sample = tuple[list[str], Choices]


def as_sample(model: Morphology, tokens: Tokens, gold: list[Word], weights: np.ndarray) -> Sample:
    offers = model.reader.offers(model.lexicon, model.cutter, tokens)
    names, signals, possible = model.reader.signals(offers)
    are_names = np.array([word.tag == "PROPN" for word in gold])
    right = right_answers(offers, possible, [w.lemma for w in gold], are_names, model.cutter.lang)
    # A token with one possible answer teaches nothing.
    weights = weights * (np.bincount(offers.token, possible.sum(1)) > 1)
    order, scores = offers.token.argsort(kind="stable"), np.where(possible, 0, -np.inf)
    columns = offers.token, signals.astype(np.float16), scores.astype(np.float16), right
    return names, Choices(*(column[order] for column in columns), weights)


def of_docs(model: Morphology, docs: list[Doc], gold: Sentences, share: float) -> Sample:
    found, words = Surroundings(docs, True, False), list(chain.from_iterable(gold))
    keys = [(key, w.lemma, w.tag == "PROPN") for key, w in zip(found.keys, words, strict=True)]
    # Some treebanks lower-case the common words in a name, and users would not.
    inside = (Flag.AFTER_CAPITAL | Flag.BEFORE_CAPITAL).value
    flags = found.tokens(list(range(len(words)))).flags
    is_name = (flags & inside > 0) & (flags & (Flag.OPENS_SENTENCE | Flag.IN_HEADLINE).value == 0)
    lowered = {
        at
        for at, word in enumerate(words)
        if word.text.istitle() and word.lemma.islower()
        if word.tag == "PROPN"
        or (is_name[at] and word.tag in ("NOUN", "ADJ") and not model.reader.capitalises_nouns)
    }
    counts, places = Counter(keys), {key: at for at, key in enumerate(keys)}
    kept = [at for at in places.values() if words[at].lemma and not words[at].text.isdigit()]
    kept = [at for at in kept if at not in lowered]
    # Treebanks agree least on function words, which would drown the rest.
    weights = [
        counts[keys[at]] ** (0.8 if words[at].tag in (*treebanks.SCORED, "CLITIC") else 0.3)
        for at in kept
    ]
    is_inside = flags & (Flag.OPENS_SENTENCE | Flag.IN_HEADLINE | Flag.AFTER_QUOTE).value == 0
    weights = [
        w * (0.3 if is_inside[at] and words[at].text.istitle() and words[at].lemma.islower() else 1)
        for w, at in zip(weights, kept, strict=True)
    ]
    weights = share * np.array(weights) / np.sqrt(sum(weights))
    return as_sample(model, found.tokens(kept), [words[at] for at in kept], weights)


def respelt(gold: Sentences, change) -> Sentences:
    return [[word._replace(text=change(word.text) or word.text) for word in row] for row in gold]


def with_tags(vocab, gold: Sentences, with_lemmas: bool) -> list[Doc]:
    """As a tagger and a lemmatizer that are seldom wrong would leave them."""
    rng, docs = random.Random(0), treebanks.as_docs(vocab, gold)
    others = [word for row in gold for word in row if word.tag in treebanks.SCORED]
    for token, word in treebanks.pairs(docs, gold):
        said = rng.choice(others) if word.tag in treebanks.SCORED and rng.random() < 0.06 else word
        token.pos_ = {"CLITIC": "VERB", "FUSED": "X"}.get(said.tag, said.tag)
        token.set_morph(said.features)
        if with_lemmas:
            slips = word.text, word.text.lower(), word.text[:-1], word.lemma + word.text[-1]
            token.lemma_ = word.lemma if said is word else rng.choice(slips)
    return docs


def like_german(model: Morphology, gold: Sentences) -> tuple[Morphology, Sentences]:
    """The language as it would be if it capitalised its nouns, as only one of the ten does."""
    dictionary, words = model.reader.dictionary, list(chain.from_iterable(gold))
    nouns = set(fold_all([word.lemma for word in words if word.tag == "NOUN"], model.cutter.lang))
    is_noun = np.array([lemma in nouns for lemma in dictionary.lemmas.all()])
    entries, bits = dictionary.forms.entries, dictionary.forms.bits
    entries = entries | np.uint64(4) * is_noun[entries % np.uint64(2**bits) >> np.uint64(3)]
    dictionary = replace(
        dictionary,
        forms=Multimap(entries, bits),
        has_capital=dictionary.has_capital | is_noun,
        endings=[dictionary.endings[0]] * 2,
    )

    def change(word: Word) -> Word:
        text, lemma = (each[:1].upper() + each[1:] for each in (word.text, word.lemma))
        return word._replace(text=text, lemma=lemma) if word.tag == "NOUN" else word

    reader = replace(model.reader, dictionary=dictionary, capitalises_nouns=True)
    return replace(model, reader=reader), [list(map(change, row)) for row in gold]


def of_treebank(space: Workspace, lang: str) -> Iterator[Sample]:
    """Its sentences in the ways that people type them, and with what other components add."""
    gold, vocab = (
        treebanks.sentences(space.data / f"sentences/{lang}.conllu"),
        blank_pipeline(lang).vocab,
    )
    paragraphs = [list(chain.from_iterable(some)) for some in batched(gold, 12, strict=False)]
    model, alone = space.model(lang), space.model(lang, starter=False)

    def plain(model: Morphology, rows: Sentences, share: float) -> Sample:
        return of_docs(model, treebanks.as_docs(vocab, rows), rows, share)

    yield plain(model, gold, 1)
    yield plain(model, paragraphs, 0.5)
    yield plain(model, respelt(gold, str.lower), 0.3)
    yield plain(model, respelt(gold[::4], lambda w: w[0].upper() + w[1:] if w[3:] else w), 0.15)
    yield plain(model, respelt(gold[1::4], lambda w: unaccented(w) if w.islower() else w), 0.15)
    yield plain(alone, gold, 0.5)
    yield plain(alone, paragraphs, 0.2)
    yield of_docs(alone, with_tags(vocab, gold[::3], False), gold[::3], 0.15)
    yield of_docs(model, with_tags(vocab, gold, False), gold, 0.6)
    yield of_docs(model, with_tags(vocab, gold[::2], True), gold[::2], 0.3)
    if lang in TAGGERS:
        nlp = space.pipeline(TAGGERS[lang])
        yield of_docs(model, list(nlp.pipe(treebanks.as_docs(nlp.vocab, gold))), gold, 1.5)
    if lang in ("nl", "sv"):
        model, gold = like_german(model, gold)
        yield plain(model, gold, 0.7)
        yield plain(model, respelt(gold, str.lower), 0.3)


def of_labels(space: Workspace, lang: str) -> Iterator[Sample]:
    rows = read_table(LABELS / f"lemmas/{lang}.tsv")
    gold = [Word(a, True, b, "X" if b.islower() else "PROPN") for a, b in rows]
    gold += [w._replace(text=w.text.capitalize()) for w in gold[::3] if w.text.islower()]
    places = [0] * len(rows) + [Flag.OPENS_SENTENCE.value] * (len(gold) - len(rows))
    names = [word for word in gold[: len(rows)] if word.text.istitle()]
    for place in Flag.AFTER_CAPITAL, Flag.AFTER_OPENING_WORD:
        gold, places = gold + names, places + [place.value] * len(names)
    capitals = np.array([word.text != word.text.lower() for word in gold])
    flags = capitals * (Flag.CAPITAL.value | np.array(places))
    tokens = Tokens([word.text for word in gold], flags)
    yield as_sample(space.model(lang), tokens, gold, np.full(len(gold), 0.1))


@cache
def samples(space: Workspace) -> list[tuple[str, Sample]]:
    makers = [(of_treebank, lang) for lang in treebanks.LANGUAGES]
    makers += [(of_labels, path.stem) for path in sorted(LABELS.glob("lemmas/*.tsv"))]
    return [
        (lang, sample)
        for make, lang in makers
        for sample in space.cached(
            f"{lang}.readings.{make.__name__}", partial(list, make(space, lang))
        )
    ]


def with_deference(choices: Choices, names: list[str]) -> Choices:
    """Treebanks disagree on participles and the like, so the dictionary has a vote too."""
    lower, capital, has_capital, is_tagged = (
        choices.signals[:, names.index(name)] > 0
        for name in ("dictionary", "dictionary, with a capital", "capital", "tagged")
    )
    is_whole = (
        choices.signals[:, names.index("respelt") - 6 : names.index("respelt") + 1].sum(1) == 0
    )
    listed = (
        np.where(
            has_capital, capital & (choices.signals[:, names.index("opens sentence")] == 0), lower
        )
        & is_whole
        & ~is_tagged
    )
    right = listed[:, None] & (choices.scores == 0) & (has_capital[:, None] == [False, True, True])
    n = len(choices.weights)
    columns = choices.signals, choices.scores
    return Choices(
        np.append(choices.token, choices.token + n),
        *(np.concatenate([column, column]) for column in columns),
        np.concatenate([choices.right, right]),
        np.append(choices.weights, DEFERENCE * choices.weights),
    )


def fit(space: Workspace, without: str = "") -> tuple[Network, list[str]]:
    names, parts = zip(*(sample for lang, sample in samples(space) if lang != without), strict=True)
    firsts = np.cumsum([0, *(len(part.weights) for part in parts)])
    token = np.concatenate([part.token + n for part, n in zip(parts, firsts, strict=False)])
    fields = "signals", "scores", "right", "weights"
    columns = (np.concatenate([getattr(part, name) for part in parts]) for name in fields)
    choices = Choices(token, *columns)
    choices = with_deference(choices, names[0])
    # What one network makes of an unseen language depends much on its seed.
    networks = [vars(choices.fit(STEPS, UNITS, DECAY, seed)).values() for seed in range(N_SEEDS)]
    weights, bias, output = zip(*networks, strict=True)
    return Network(np.hstack(weights), np.hstack(bias), np.vstack(output) / N_SEEDS), names[0]


def held_out_reader(space: Workspace, lang: str) -> Network:
    """Weights that never saw the language."""
    seen = lang in treebanks.LANGUAGES
    return space.cached(f"reader.without.{lang * seen}", partial(fit, space, lang * seen))[0]


def main() -> None:
    write_weights(WEIGHTS_PATH, {"reader": fit(Workspace.from_arguments(__doc__)[0])}, CREDIT)


if __name__ == "__main__":
    main()
