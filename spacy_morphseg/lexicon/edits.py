"""The rule that leads from a word to its parent."""

from typing import NamedTuple

from ..rules.candidates import Rule
from ..text.words import shared_edges


class ChangedStem(NamedTuple):
    """A suffix rule that also changes a letter inside the stem: würmer, wurm."""

    kind: str
    old: str
    new: str
    letters: tuple[str, str]

    def __str__(self) -> str:
        return ", ".join(
            [str(Rule(*self[:3]))] * bool(self.old or self.new) + [":".join(self.letters)]
        )

    def apply(self, word: str) -> str | None:
        before, found, after = word.removesuffix(self.old).rpartition(self.letters[0])
        return (
            before + self.letters[1] + after + self.new
            if found and word.endswith(self.old)
            else None
        )


def rule_between(word: str, parent: str) -> Rule | ChangedStem:
    head = shared_edges(word, parent)[0]
    more = shared_edges(word[head + 1 :], parent[head + 1 :])[0]
    end = head + 1 + more
    if more and not word.endswith(parent):
        rule = ChangedStem("suffix", word[end:], parent[end:], (word[head], parent[head]))
        if rule.apply(word) == parent:
            return rule
    return Rule.between(word, parent)
