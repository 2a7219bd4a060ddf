"""One training's data: what the user gives now, over what an earlier training keeps."""

from collections.abc import Mapping

from ..data.labels import Gold
from ..data.training_data import TrainingData
from ..data.vocabulary import Vocabulary
from ..data.word_vectors import WordVectors
from ..errors import MorphsegError
from ..readers.checks import check_language
from ..readers.gold import overruled
from ..readers.wordlists import merge_counts, wordfreq_counts
from ..storage.morphology import Morphology
from .inputs import Inputs
from .retraining import WORDFREQ, Kept, pack_vocabulary


class Materials:
    """It reads all but the corpus at once, so that a bad file stops training early."""

    def __init__(
        self, inputs: Inputs, kept: Kept, examples: Gold, sample: Mapping[str, int] | None
    ) -> None:
        """`sample` counts the start of the corpus, if there is one."""
        self.inputs, self.kept = inputs, kept
        gold, lemmas = inputs.read_gold(), inputs.read_lemmas()
        self.gold = overruled(overruled(kept.gold, examples, inputs.lang), gold, inputs.lang)
        self.lemmas = {**kept.lemmas, **lemmas}
        self.read = {
            kind: (len(found), skipped)
            for kind, found in (("labelled words", gold), ("lemma pairs", lemmas))
            if (skipped := getattr(found, "skipped", 0)) or found
        }
        self.listed = inputs.read_words()
        check_language(self.listed, inputs.lang, "The word list")
        check_language(sample or {}, inputs.lang, "The corpus", with_wordfreq=not self.listed)
        self.has_new_words = sample is not None or bool(self.listed)
        self.vocabulary = None if self.has_new_words else kept.vocabulary(inputs.lang)
        self.has_own_words = self.has_new_words or self.vocabulary is not None
        self.common = {} if self.listed or self.vocabulary else wordfreq_counts(inputs.lang)
        if not self.has_own_words and not self.common:
            kept.refuse_to_lose_words(0)
            raise MorphsegError(
                f"wordfreq has no list of written words for the language {inputs.lang!r}. Pass "
                "--words or --corpus, with spaces between its words (the `words` or `corpus` "
                "setting of initialize)."
            )

    def data(self, seen: Mapping[str, int], vectors: WordVectors | None, seed: int) -> TrainingData:
        """`seen` is the corpus's counts. Call it once."""
        vocabulary = self.vocabulary or Vocabulary.from_counts(
            self.inputs.lang, merge_counts(seen, self.listed or self.common)
        )
        self.listed = {}  # A long list holds as much memory as its vocabulary.
        if not self.has_own_words:
            self.kept.refuse_to_lose_words(len(vocabulary.words))
        if not any(len(word) > 1 for word in vocabulary.words):
            names = self.inputs.file_names()
            name = [*names["words"], *names["corpus"], "The data"][0]
            raise MorphsegError(f"{name} holds no words to learn from.")
        if not vocabulary.capitalised:
            vocabulary = vocabulary.with_case_from(seen, vectors)
        return TrainingData(vocabulary, self.gold, self.lemmas, seed=seed)

    def record(
        self, model: Morphology, vocabulary: Vocabulary, *, kept_table: bool, made_table: bool
    ) -> None:
        """Note in the summary what the model's card and the next training need."""
        files = self.inputs.file_names()
        files["words"] += [WORDFREQ["name"]] * bool(self.common)
        files["vectors"] += files["corpus"] * made_table
        replaced = {"corpus", "words"} if self.has_new_words or self.common else set()
        self.kept.credit(model.summary, files, replaced if kept_table else replaced | {"vectors"})
        model.summary["read"] = self.read
        model.summary["made_table"] = made_table or (kept_table and self.kept.made_table)
        if self.has_own_words:
            model.summary["vocabulary"] = pack_vocabulary(vocabulary)
