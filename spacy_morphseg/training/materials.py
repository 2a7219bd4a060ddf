"""One training's data: what the user gives now, over what an earlier training keeps."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ..data.alphabet import find_letters, with_letters
from ..data.labels import Glossed, Gold, KindedMorphs, Sentence, packed
from ..data.training_data import TrainingData
from ..data.vocabulary import Vocabulary
from ..data.word_vectors import WordVectors
from ..errors import MorphsegError
from ..readers.checks import check_language
from ..readers.gold import overruled
from ..readers.wordfreq_lists import has_word_list
from ..readers.wordlists import WordCounts, merge_counts, wordfreq_counts
from ..storage.morphology import Morphology
from ..storage.privacy import MIN_COUNT
from ..text.orthography import orthography_of
from ..text.private import is_private
from .inputs import Inputs
from .retraining import WORDFREQ, Kept, pack_vocabulary

# The labels that decide whether a mark is a letter. Against wordfreq's list it takes more.
MIN_LABELS = {False: 2, True: 50}


class Materials:
    """It reads all but the corpus at once, so that a bad file stops training early."""

    def __init__(
        self,
        inputs: Inputs,
        kept: Kept,
        examples: tuple[Gold, Sequence[Sentence]],
        sample: Mapping[str, int] | None,
    ) -> None:
        """`sample` counts the start of the corpus, if there is one."""
        self.inputs, self.kept, self._sample = inputs, kept, sample or {}
        gold, lemmas, treebank = inputs.read_gold(), inputs.read_lemmas(), inputs.read_treebank()
        self.gold = overruled(overruled(kept.gold, examples[0], inputs.lang), gold, inputs.lang)
        self.lemmas = {**kept.lemmas, **lemmas}
        sentences = *kept.summary.get("treebank", ()), *examples[1], *treebank
        distinct = dict.fromkeys(tuple((a, b, c) for a, b, c in own) for own in sentences)
        self.treebank = list(distinct)
        kept_sentences = [
            [(text, label and KindedMorphs(*label)) for text, label in sentence]
            for sentence in kept.summary.get("sentences", ())
        ]
        self.glossed = _updated(kept_sentences, getattr(gold, "sentences", ()))
        self._in_texts = Counter(text for sentence in self.glossed for text, _ in sentence)
        found = {"labelled words": gold, "lemma pairs": lemmas, "sentences with lemmas": treebank}
        self.read = {
            kind: (len(own), skipped)
            for kind, own in found.items()
            if (skipped := getattr(own, "skipped", 0)) or own
        }
        self.letters = kept.summary.get("letters") if inputs.letters is None else inputs.letters
        self.listed = inputs.read_words()
        check_language(self.listed, inputs.lang, "The word list")
        check_language(self._sample, inputs.lang, "The corpus", with_wordfreq=not self.listed)
        self.has_new_words = sample is not None or bool(self.listed)
        self.vocabulary = None if self.has_new_words else kept.vocabulary(inputs.lang)
        self.has_own_words = self.has_new_words or self.vocabulary is not None
        self.uses_wordfreq = not (self.listed or self.vocabulary) and has_word_list(inputs.lang)
        if not (self.has_own_words or kept_sentences):
            kept.refuse_to_lose_words()
        if not (self.has_own_words or self.uses_wordfreq or self.glossed):
            raise MorphsegError(
                f"wordfreq has no list of written words for the language {inputs.lang!r}. Pass "
                "--words or --corpus, with spaces between its words (the `words` or `corpus` "
                "setting of initialize)."
            )

    @property
    def are_public(self) -> bool:
        """Whether nothing of the user's is among them."""
        given = self.gold, self.lemmas, self.treebank, self.glossed, self.letters is not None
        return not (self.has_own_words or any(given))

    @cached_property
    def _wordfreq(self) -> dict[str, float]:
        return wordfreq_counts(self.inputs.lang)

    @cached_property
    def lang(self) -> str:
        """With its alphabet."""
        lang, letters = self.inputs.lang, self.letters
        if letters is None:
            known = self.vocabulary.words if self.vocabulary else self.listed
            words = [
                *(self._wordfreq if self.uses_wordfreq else known),
                *self._sample,
                *self._in_texts,
                *self.lemmas,
            ]
            letters = find_letters(words, self.gold, lang, MIN_LABELS[has_word_list(lang)])
            letters += orthography_of(self.kept.lang).letters if self.vocabulary else ""
        return with_letters(lang, letters)

    def data(self, seen: Mapping[str, int], vectors: WordVectors | None, seed: int) -> TrainingData:
        """`seen` is the corpus's counts."""
        vocabulary = (
            replace(self.vocabulary, lang=self.lang) if self.vocabulary else self._count(seen)
        )
        self._own = vocabulary  # The texts are kept apart, so that they never count twice.
        if self.glossed:
            vocabulary = self._with_texts(vocabulary)
        if not any(len(word) > 1 for word in vocabulary.words):
            names = self.inputs.file_names()
            name = [*names["words"], *names["corpus"], "The data"][0]
            raise MorphsegError(f"{name} holds no words to learn from.")
        if vocabulary.rare:
            forms = [word[0] for sentence in self.treebank for word in sentence]
            given = [*self.gold, *self.lemmas, *self.lemmas.values(), *forms]
            vocabulary = vocabulary.with_public(given)
        if not vocabulary.capitalised:
            vocabulary = vocabulary.with_case_from(seen, vectors)
        return TrainingData(
            vocabulary,
            self.gold,
            self.lemmas,
            seed=seed,
            treebank=self.treebank,
            glossed=self.glossed,
        )

    def _count(self, seen: Mapping[str, int]) -> Vocabulary:
        listed, letters = self.listed, orthography_of(self.lang).written_letters
        for word in [word for word in listed if not word.isalpha() and is_private(word, letters)]:
            del listed[word]
        counts = merge_counts(seen, self._wordfreq if self.uses_wordfreq else listed)
        vocabulary = Vocabulary.from_counts(self.lang, counts).with_spellings_from(seen or listed)
        if not self.has_own_words:
            return vocabulary
        # Frequencies show only that their rarest word occurred at least once.
        are_counts = all(n == int(n) for n in listed.values())
        common = [word for word, n in listed.items() if are_counts and n >= MIN_COUNT]
        vocabulary = vocabulary.with_rare(MIN_COUNT).with_public([*common, *listed.uncounted])
        return vocabulary.with_public(self._wordfreq) if vocabulary.rare else vocabulary

    def _with_texts(self, vocabulary: Vocabulary) -> Vocabulary:
        letters = orthography_of(self.lang).written_letters
        counts = Counter({w: n for w, n in self._in_texts.items() if not is_private(w, letters)})
        counts.update(dict(zip(vocabulary.words, vocabulary.counts.tolist(), strict=True)))
        merged = Vocabulary.from_counts(self.lang, counts).with_rare(MIN_COUNT)
        merged = merged.with_public(set(vocabulary.words).difference(vocabulary.rare))
        return replace(merged, capitalised=vocabulary.capitalised, spellings=vocabulary.spellings)

    def release(self) -> None:
        """A long list holds as much memory as its vocabulary."""
        self.listed = WordCounts()
        vars(self).pop("_wordfreq", None)

    def record(self, model: Morphology, *, kept_table: bool, made_table: bool) -> None:
        """Note in the summary what the model's card and the next training need."""
        files, summary = self.inputs.file_names(), model.summary
        files["words"] += [WORDFREQ["name"]] * self.uses_wordfreq
        files["vectors"] += files["corpus"] * made_table
        replaced = {"corpus", "words"} if self.has_new_words or self.uses_wordfreq else set()
        self.kept.credit(summary, files, replaced if kept_table else replaced | {"vectors"})
        summary |= {"read": self.read, "letters": self.letters}
        summary["made_table"] = made_table or (kept_table and self.kept.made_table)
        if self.treebank:
            summary["treebank"] = self.treebank
        if self.glossed:
            summary["sentences"] = [
                [(text, label and packed(label)) for text, label in own] for own in self.glossed
            ]

    def keep_words(self, model: Morphology, vocabulary: Vocabulary) -> None:
        if self.has_own_words:
            model.summary["vocabulary"] = pack_vocabulary(self._own)
        if vocabulary.rare:
            model.summary["rare"] = "\n".join(sorted(vocabulary.rare))


def _updated(earlier: Sequence[Glossed], later: Sequence[Glossed]) -> list[Glossed]:
    """A sentence that is given again has been corrected."""
    again = {tuple(text for text, _ in sentence) for sentence in later}
    return [own for own in earlier if tuple(text for text, _ in own) not in again] + list(later)
