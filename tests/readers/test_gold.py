import pytest

from spacy_morphseg import MorphsegError
from spacy_morphseg.data.labels import kinds_of
from spacy_morphseg.readers.gold import read_gold, suggestion_line


def kinds(path):
    return {word: kinds_of(analyses[0]) for word, analyses in read_gold(path, "en").items()}


@pytest.mark.parametrize(
    "morphs",
    ["ki-tap", "ki+tap", "ki/tap", "ki @@tap", "ki@@ tap", "ki + tap", "ki @@tap\t100\tok"],
)
def test_any_usual_mark_is_a_cut(morphs, write):
    path = write(f"kitap\t{morphs}\n")
    assert read_gold(path, "tr") == {"kitap": [("ki", "tap")]}
    assert kinds(path) == {"kitap": ()}


@pytest.mark.parametrize(
    ("line", "morphs"),
    [
        ("e-mails\te-mail-s", ("e-mail", "s")),
        ("e-mails\te - mail s", ("e", "-", "mail", "s")),
        ("km/hs\tkm/h/s", ("km/h", "s")),
        ("Straßen\tstrasse-n", ("Straße", "n")),
    ],
)
def test_the_word_says_which_marks_are_its_own(line, morphs, write):
    assert list(read_gold(write(line), "de").values()) == [[morphs]]


def test_a_misspelt_first_row_with_marks_is_no_heading(write):
    with pytest.raises(MorphsegError, match="line 1: the morphs 'kit-xyzw' do not spell"):
        read_gold(write("kitap\tkit-xyzw\nevde\tev-de\n"), "tr")


def test_hyphens_give_kinds(write):
    text = "unkindly\tun- kind -ly\nsportsman\tsport -s- man\nnon-stop\tnon- - stop\n"
    assert kinds(write(text + "football\tfoot ball\n")) == {
        "unkindly": ("prefix", "stem", "suffix"),
        "sportsman": ("stem", "joiner", "stem"),
        "non-stop": ("prefix", "joiner", "stem"),
        "football": ("stem", "stem"),
    }


def test_one_row_with_kinds_does_not_make_stems_of_the_others(write):
    found = kinds(write("cats\tcat s\nundo\tun- do\ndogs\tdog s\n"))
    assert found == {"cats": (), "undo": ("prefix", "stem"), "dogs": ()}


def test_the_later_of_two_files_wins_in_any_letter_case(write):
    first = write("Evleri\tev leri\nevde\tev de\nelde\tel de\n", "a.tsv")
    second = write("evleri\tev ler i\nelde\telde\n", "b.tsv")
    assert read_gold([first, second], "tr") == {
        "evde": [("ev", "de")],
        "evleri": [("ev", "ler", "i")],
        "elde": [("elde",)],
    }


@pytest.mark.parametrize("separator", ["\t", ",", ";", "  "])
def test_a_suggested_row_teaches_only_once_it_is_reviewed(separator, write, caplog):
    guesses = [("ev", "de"), ("kedi",), ("el", "de"), ("ok", "ul"), ("yol", "da"), ("ev", "i")]
    untouched, whole, cleared, edited, ticked, kinded = map(suggestion_line, guesses)
    rows = [
        untouched,
        whole,
        cleared.rpartition("\t")[0] + "\t\n",
        edited.replace("ok ul", "okul"),
        ticked.rpartition("\t")[0] + "\tok\n",
        kinded.replace("ev i", "ev -i"),
    ]
    assert read_gold(write("".join(rows).replace("\t", separator)), "tr") == {
        "elde": [("el", "de")],
        "okul": [("okul",)],
        "yolda": [("yol", "da")],
        "evi": [("ev", "i")],
    }
    assert "passed over 2 unreviewed or rejected" in caplog.text


def test_the_word_unreviewed_can_be_labelled(write):
    assert read_gold(write("unreviewed\tunreviewed\n"), "en") == {"unreviewed": [("unreviewed",)]}


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_the_last_cell_of_a_suggested_row_may_reject_or_correct_it(separator, write):
    verdicts = {"evde": "no", "elde": "?", "ilde": "hayır", "ipte": "i pte", "atta": "OK"}
    rows = [f"{w}\t{w[:2]} {w[2:]}\t{verdict}\n" for w, verdict in verdicts.items()]
    gold = read_gold(write("".join(rows).replace("\t", separator)), "tr")
    assert (gold, gold.skipped) == ({"ipte": [("i", "pte")], "atta": [("at", "ta")]}, 3)


def test_a_rejection_needs_no_other_verdict_beside_it(write):
    gold = read_gold(write("evde\tev de\tNo\nelde\tel de\t010\nipte\tip te\tipte\n"), "tr")
    assert gold == {"elde": [("el", "de")], "ipte": [("ipte",)]}
