import random
from itertools import product

from spacy_morphseg.methods.forest.variants import group_variants

CASES = ["lar", "da", "dan", "ma", "sa", "ka", "bak", "vat", "pas", "ga"]


def stems(vowel, finals="bdklmr"):
    return ["".join(letters) for letters in product("bdfgklmp", vowel, finals)]


def suffixed(hosts, suffixes):
    return [((host, suffix), ("stem", "suffix")) for host in hosts for suffix in suffixes]


def test_harmony_is_induced_whatever_its_letters():
    front = [case.replace("a", "7") for case in CASES]
    words = suffixed(stems("ao"), CASES) + suffixed(stems("e"), front)
    assert group_variants(words) == {f"-{a}": b for a, b in zip(front, CASES, strict=True)}


def test_a_rare_change_follows_the_harmony_of_a_common_one():
    front = [case.replace("a", "e") for case in CASES]
    words = suffixed(stems("ao"), [*CASES, "ból"]) + suffixed(stems("e"), [*front, "ből"])
    assert group_variants(words)["-ből"] == "ból"


def test_affixes_that_make_minimal_pairs_stay_apart():
    words = suffixed(stems("ao"), CASES + [case.replace("a", "e") for case in CASES])
    assert group_variants(words) == {}


def test_a_lone_pair_joins_if_the_last_letter_chooses_and_the_stems_are_alike():
    words = suffixed(stems("ao"), ["s", "ed", "ing"])
    alike = suffixed(stems("aoi", "sx"), ["es", "ed", "ing"])
    strangers = suffixed(stems("aoi", "sx"), ["es", "ly", "ness"])
    assert group_variants(words + alike) == {"-es": "s"}
    assert group_variants(words + strangers) == {}


def test_a_pair_that_no_letter_chooses_between_stays_apart():
    hosts = stems("aeiou")
    random.Random(0).shuffle(hosts)
    words = suffixed(hosts[:120], ["ist", "ly"]) + suffixed(hosts[120:], ["est", "ly"])
    assert group_variants(words) == {}


def test_a_prefix_has_its_hyphen_after_it():
    words = [
        ((prefix, host), ("prefix", "stem"))
        for host in stems("aeiou")
        for prefix in ("im" if host[0] in "bmp" else "in", "re")
    ]
    assert group_variants(words) == {"im-": "in"}


def test_words_without_affixes_have_no_variants():
    assert group_variants([]) == group_variants([(("cat",), ("stem",))]) == {}
