"""The lists of wordfreq, which is slow to import and so is imported late."""

from itertools import chain

# Codes under which wordfreq files the same language. Its own matching offers other languages.
ALIASES = {"bs": "sh", "cnr": "sh", "hbs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}


def wordfreq_languages() -> list[str]:
    import wordfreq

    return sorted(wordfreq.available_languages())


def has_word_list(lang: str) -> bool:
    # The lists for Chinese, Japanese and Korean hold the pieces that a dictionary cut.
    code = ALIASES.get(lang, lang)
    return code in wordfreq_languages() and not lacks_spaces(code)


def wordfreq_buckets(lang: str, size: str = "best") -> list[list[str]]:
    """The words at each centibel of frequency. Empty if wordfreq has no written words."""
    import wordfreq

    if not has_word_list(lang):
        return []
    return wordfreq.read_cBpack(wordfreq.available_languages(size)[ALIASES.get(lang, lang)])


def count_common(words: list[str], lang: str) -> int | None:
    """How many of the words occur once in a million or more. None if there is no list."""
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text

    if not (buckets := wordfreq_buckets(lang, "small")):
        return None
    keys = preprocess_text("\n".join(words), Language.get(lang)).split("\n")
    common = set(keys).intersection(chain.from_iterable(buckets))
    return sum(key in common for key in keys)


def lacks_spaces(lang: str) -> bool:
    """Whether wordfreq would need more than spaces and punctuation to find the words."""
    import wordfreq

    return wordfreq.get_language_info(lang)["tokenizer"] != "regex"
