"""The exported synonyms in real Lucene. Needs a JDK and Debian's liblucene8-java."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

from spacy_morphseg.analysis.terms import terms
from spacy_morphseg.cli.export import SYNONYMS_SIZE
from spacy_morphseg.exports.known_words import written_words
from spacy_morphseg.exports.synonyms import synonym_lines
from spacy_morphseg.segmentation import DEFAULT_GRANULARITY

from .page import percent, publish, run
from .workspace import Workspace

SOURCE = Path(__file__).with_name("LuceneSearch.java")
JARS = Path("/usr/share/java")
STEMMERS = {"en": "English", "de": "German", "tr": "Turkish"}
CASED = {"en": ["Companies"], "de": ["Straßen", "STRASSEN"], "tr": ["IŞIKLAR", "İnsanlar"]}
MAPPING = '"ß" => "ss"\n"ẞ" => "ss"\n"ς" => "σ"\n'


def search(folder: Path, lang: str, last_filter: str, words: list[str]):
    """The seconds that loading took, the words' terms, and the mean reciprocal rank."""
    (folder / "words.txt").write_text("".join(f"{word}\n" for word in words), "utf-8")
    arguments = SOURCE.stem, folder, lang, last_filter
    command = "java", "-Xmx256m", "-cp", class_path(folder), *arguments
    seconds, *lines = subprocess.check_output(command, encoding="utf-8").splitlines()
    found = [tuple(line.split()) for line in lines[: len(words)]]
    return float(seconds), found, fmean(1 / int(rank) for rank in lines[len(words) :])


def class_path(folder: Path) -> str:
    jars = [max(JARS.glob(f"lucene-{name}-8*.jar")) for name in ("core", "analyzers-common")]
    return ":".join(map(str, [folder, *jars]))


def measure(space: Workspace, lang: str, folder: Path) -> list[str]:
    morphology = space.model(lang)
    lines = list(synonym_lines(morphology, DEFAULT_GRANULARITY, SYNONYMS_SIZE))
    (folder / "synonyms.txt").write_text("\n".join(lines), "utf-8")
    shutil.copyfile(space.data / f"retrieval/{lang}.sentences.txt", folder / "sentences.txt")
    shutil.copyfile(space.data / f"retrieval/{lang}.questions.tsv", folder / "questions.txt")
    words = CASED[lang] + written_words(morphology)[0][:SYNONYMS_SIZE]
    seconds, found, rank = search(folder, lang, "synonyms", words)
    expected = terms(morphology, words, DEFAULT_GRANULARITY)
    wrong = [row for row in zip(words, found, expected, strict=True) if row[1] != row[2]]
    print(lang, "differs in", wrong[:10])
    snowball = search(folder, lang, STEMMERS[lang], [])[2]
    sizes = (f"{n:,}" for n in (len(lines) - 1, len(words), len(wrong)))
    return [lang, *sizes, f"{seconds:.1f}", percent(rank), percent(snowball)]


def lucene(space: Workspace) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["javac", "-cp", class_path(folder), "-d", folder, SOURCE], check=True)
        (folder / "mapping.txt").write_text(MAPPING, "utf-8")
        rows = [measure(space, lang, folder) for lang in STEMMERS]
    header = ["", "rules", "words checked", "with other terms", "seconds to load in 256 MB"]
    publish("lucene", [*header, "rank with the synonyms", "with Lucene's Snowball"], rows)


if __name__ == "__main__":
    run(__doc__, lucene)
