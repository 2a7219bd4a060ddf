"""Which spellings of a word count as one in a language. wordfreq's lists set the standard."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, cached_property

TURKIC = frozenset({"az", "ba", "crh", "gag", "kk", "tr", "tt"})
# wordfreq transliterates these too, but Serbian is not written with them.
_NOT_SERBIAN = "ёйщъыьэюяўєіїґѕѓќ"


class Orthography(str):
    """A language's code, with the characters that it replaces before case folding.

    A saved model carries its own, so that its keys never change and it needs no wordfreq.
    """

    replacements: dict[str, str]
    letters: str  # The marks and digits that are letters in this language.

    def __new__(
        cls, code: str, replacements: Mapping[str, str] | None = None, letters: str = ""
    ) -> Orthography:
        self = super().__new__(cls, code)
        self.letters = letters
        self.replacements = dict(replacements or basic_replacements(code))
        return self

    def respell(self, text: str) -> str:
        table = self.replacements
        # Looking for each of a few characters is faster than one search for them all.
        for char in table if len(table) < 20 else set(self._replaced.findall(text)):
            if char in text:
                text = text.replace(char, table[char])
        return text

    def with_plain_apostrophes(self, text: str) -> str:
        for char in self._apostrophes:
            text = text.replace(char, "'")
        return text

    def without_clitic_mark(self, morph: str) -> str:
        """`dan` for `'dan`."""
        return morph.lstrip(self._clitic_marks) or morph

    @cached_property
    def _clitic_marks(self) -> str:
        return "".join(mark for mark in "':" if mark not in self.letters)

    @cached_property
    def written_letters(self) -> str:
        """`letters`, with every way to type an apostrophe if that is one."""
        return self.letters + "".join(self._apostrophes) * ("'" in self.letters)

    def drops_any(self, text: str) -> bool:
        return not all(map(self.replacements.get, self._replaced.findall(text)))

    @cached_property
    def _replaced(self) -> re.Pattern[str]:
        return re.compile(f"[{re.escape(''.join(self.replacements))}]")

    @cached_property
    def _apostrophes(self) -> list[str]:
        return [char for char, plain in self.replacements.items() if plain == "'"]

    @cached_property
    def cyrillic(self) -> dict[str, str]:
        """The way back from Latin letters, with `lj` before `l`. Empty for most languages."""
        pairs = [
            (latin, char)
            for char, latin in self.replacements.items()
            if "а" <= char <= "ӿ" and char.islower() and latin and char not in _NOT_SERBIAN
        ]
        return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


def basic_replacements(lang: str) -> dict[str, str]:
    """The typographer's apostrophe and the Turkic i. Format 1 had no others."""
    return {"\u2019": "'"} | ({"I": "ı", "İ": "i"} if lang in TURKIC else {})


def orthography_of(lang: str) -> Orthography:
    return lang if isinstance(lang, Orthography) else _from_wordfreq(lang)


@cache
def _from_wordfreq(lang: str) -> Orthography:
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text

    chars = [c for c in map(chr, range(0x10000)) if unicodedata.category(c)[0] in "LM"]
    text = "\n".join(chars)
    # wordfreq knows only some of the languages that case their letters as Turkish does.
    theirs = preprocess_text(text, Language.get("tr" if lang in TURKIC else lang or "und"))
    spellings = (unicodedata.normalize("NFC", t).split("\n") for t in (theirs, text.casefold()))
    replacements = {
        char: new
        for char, new, plain in zip(chars, *spellings, strict=True)
        # A letter that became a space or an apostrophe would split its word.
        if new != plain and " " not in new and "'" not in new
    }
    everywhere = {"\u02bc": "'", "\u2018": "'", "\xad": ""}
    return Orthography(lang, replacements | everywhere | basic_replacements(lang))


def in_script_of(key: str, token: str, lang: str) -> str:
    """A folded word in the script of `token`. Serbian's keys are Latin, whatever its text is."""
    cyrillic = orthography_of(lang).cyrillic
    if cyrillic and not set(token.lower()).isdisjoint(cyrillic.values()):
        for latin, char in cyrillic.items():
            key = key.replace(latin, char)
    return key
