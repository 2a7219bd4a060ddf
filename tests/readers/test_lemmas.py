import pytest

from spacy_morphseg import MorphsegError
from spacy_morphseg.readers.lemmas import read_lemmas


def conllu(*rows):
    return "".join("\t".join([*row.split(), *"_______"]) + "\n" for row in rows) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "Häuser\tHaus\nging\tgehen\n",
        "form,lemma\nHäuser,Haus\nging,gehen\n",
        "My own words\nLemma;Word form\nHaus;Häuser\ngehen;ging\n",
        "id\tlemma\tform\n1\tHaus\tHäuser\n2\tgehen\tging\n",
        "Häuser\tHaus\t12\nging\tgehen\t3\n",
        "Haus\tHäuser\tN;NOM;PL\n\ngehen\tging\tV;PST;3;SG\ngehen\tist gegangen\tV;PRF\n",
        "# Exported: 2020\nHaus,Häuser,N;NOM;PL\ngehen,ging,V;PST\n",
        "Häuser\tHaus\tnoun\nSchaf\t\tnoun\nging\tgehen\tverb\n",
        ",form,lemma\n0,Häuser,Haus\n1,ging,gehen\n",
        '"form" "lemma"\n"1" "Häuser" "Haus"\n"2" "ging" "gehen"\n'.replace(" ", "\t"),
        "0,Häuser,Haus\n1,ging,gehen\n",
        "Häuser NNS Haus\nging VVD gehen\n",
        "Haus -> Häuser\ngehen\t->\tging,\n",
        "# text = Häuser ging\n" + conllu("1 Häuser Haus", "2 ging gehen", "3 so _"),
    ],
)
def test_pairs_are_read_as_written(text, write):
    assert read_lemmas(write(text)) == {"Häuser": "Haus", "ging": "gehen"}


def test_a_first_column_that_repeats_holds_the_lemmas(write):
    pairs = {
        stem + end: stem for stem in ("ev", "el", "il", "ip") for end in ("i", "e", "in", "de")
    }
    assert read_lemmas(write("".join(f"{b}\t{a}\n" for a, b in pairs.items()))) == pairs


def test_a_treebank_gives_the_commonest_lemma_without_compound_marks(write):
    text = conllu("1 saw saw", "2 työajan työ#aika") + conllu("1 saw see", "2 saw see", "3 C# C#")
    assert read_lemmas(write(text)) == {"saw": "see", "työajan": "työaika", "C#": "C#"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cats\tcat\ndogs\tdog\nmice\n", "line 3: expected a form and its lemma"),
        ("Lemma\tWort\nHaus\tHäuser\n", "line 1: name the columns"),
        ("cats\t12\ndogs\t3\n", "goes to --words"),
        ("cats\tNNS\ndog\tNN\n", "no lemmas"),
        ("cats\tcat s\ndog\tdog\nwalked\twalk ed\n", "Pass it as --gold"),
        ("cat\tcats\nchild\tchildren\ngo\twent\n", "may have its lemmas first"),
        (conllu("1 cats cat") + "1\tdogs\n", "line 3 is not ten columns"),
    ],
)
def test_a_bad_row_is_named(text, message, write):
    with pytest.raises(MorphsegError, match=message):
        read_lemmas(write(text))


def test_a_short_list_whose_first_column_repeats_has_its_lemmas_first(write):
    assert read_lemmas(write("go\tgoes\ngo\twent\ncat\tcats\n")) == {
        "goes": "go",
        "went": "go",
        "cats": "cat",
    }


def test_rows_that_give_no_pair_are_counted(write):
    assert read_lemmas(write("cats,cat\nsheep,\nhas gone,go\nmice,mouse\n")).skipped == 2
