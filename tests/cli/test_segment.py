import codecs
import json
import multiprocessing
import os
import subprocess
import sys

import pytest
import spacy

from spacy_morphseg import MorphsegError
from spacy_morphseg.cli.workers import map_in_processes
from tests import toy

A, B = toy.STEMS[:2]
PROGRAM = sys.executable, "-m", "spacy_morphseg"


def test_segment_marks_cuts_in_running_text(cli, toy_path):
    result = cli("segment", toy_path, stdin=f"({A.title()}lar, {B}) 12-3\n".encode())
    assert result.out == f"({A.title()}@@ lar, {B}) 12-3\n"


def test_segment_reads_only_the_segmenter(cli, nlp, tmp_path):
    nlp.add_pipe("sentencizer")
    nlp.rename_pipe("morph_segmenter", "cutter")
    nlp.to_disk(tmp_path)
    for part in "vocab/vectors", "sentencizer.json":
        (tmp_path / part).write_bytes(b"broken")
    assert cli("segment", tmp_path, stdin=f"{A}lar".encode()).out == f"{A}@@ lar"


@pytest.mark.parametrize("options", [[], ["--marker", "-"], ["--encoding", "utf-16"]])
@pytest.mark.parametrize("n_process", [1, 2])
def test_join_restores_the_exact_input(cli, toy_path, write, options, n_process):
    text = f"\ufeff{A}lar@@ {B}-nun\r\n\t  @@ @@ {A}dan e\u0301\r{B}miz"
    content = text.encode("utf-16" if "utf-16" in options else "utf-8")
    marked = cli("segment", toy_path, write(content), "-n", n_process, *options).raw
    assert len(marked) > len(content)
    assert cli("join", *options, stdin=marked).raw == content


def test_segment_writes_annotations_and_json_lines(cli, toy_path):
    text = f"— {A}lar,\n“{B}”"
    words = cli("segment", toy_path, "--format", "words", stdin=text.encode()).out
    assert words == f"{A}lar\t{A} lar\n{B}\t{B}\n"
    lines = cli("segment", toy_path, "--format", "jsonl", stdin=text.encode()).out.splitlines()
    first, second = map(json.loads, lines)
    assert text[second["offset"] :].startswith(second["word"])
    assert first["morphs"][1].items() >= {"text": "lar", "kind": "suffix", "start": 5}.items()


def test_json_lines_give_canonical_forms_and_the_derivation(cli, toy_path):
    record = json.loads(cli("segment", toy_path, "--format=jsonl", stdin=f"{A}lar".encode()).out)
    assert [morph["canonical"] for morph in record["morphs"]] == [A, "lar"]
    assert (record["lemma"], record["parts"], record["bases"]) == (A, [A], [A])


@pytest.mark.parametrize("n_process", "12")
def test_segment_ends_quietly_on_a_closed_pipe(toy_path, write, n_process):
    path = write(f"{A}lar {B}nun\n" * 300_000)
    command = [*PROGRAM, "segment", toy_path, path, "-n", n_process]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == f"{A}@@ lar {B}@@ nun\n".encode()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_names_the_encoding(cli, toy_path, write, encoding):
    content = f"\ufeff{A}lar ş\r\n".encode(encoding)
    marked = cli("segment", toy_path, write(content)).raw
    assert marked.decode(encoding) == f"\ufeff{A}@@ lar ş\r\n"
    assert cli("join", stdin=marked).raw == content


def test_a_marker_that_the_encoding_lacks_is_refused(cli, toy_path):
    options = "--encoding", "latin-1", "--marker", "▁"
    assert "another marker" in cli("segment", toy_path, *options, stdin=f"{A}lar".encode()).error


def test_the_words_of_two_files_stay_apart(cli, toy_path, write):
    files = write(f"{A}lar", "a"), write(codecs.BOM_UTF8 + f"{B}\n".encode(), "b"), write(A, "c")
    assert cli("segment", toy_path, *files).out == f"{A}@@ lar\n{B}\n{A}"


def test_the_filter_cuts_as_the_component_does(cli, toy_path, segmenter):
    chunks = [f"{a}{A}lar{b}" for a in ("", '("', "((((") for b in ("", ".", "?!)”.", "'dan,")]
    chunks += ["...", f"{A}lar.com", f"{A}lar-{B}nun."]
    out = cli("segment", toy_path, "--marker", "+", stdin=" ".join(chunks).encode()).out
    assert out.split() == list(map("+".join, segmenter.segment(chunks)))


def test_the_filter_imports_nothing_slow(toy_path):
    command = [PROGRAM[0], "-X", "importtime", *PROGRAM[1:], "segment", toy_path]
    result = subprocess.run(command, input=f"{A}lar", capture_output=True, text=True)
    assert result.stdout == f"{A}@@ lar"
    imported = {line.split()[-1] for line in result.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"spacy", "thinc", "confection", "scipy", "wordfreq", "pydantic"}


@pytest.mark.parametrize(
    ("config", "on_component", "edited"),
    [(0.0, None, None), (0.5, 0.0, None), (0.5, 1.0, "0.0"), (0.5, 1.0, "${system.seed}")],
)
def test_the_filter_takes_the_granularity_that_loading_gives(
    cli, toy_path, tmp_path, config, on_component, edited
):
    nlp = spacy.load(toy_path, config={"components": {"morph_segmenter": {"granularity": config}}})
    segmenter = nlp.get_pipe("morph_segmenter")
    if on_component is not None:
        segmenter.granularity = on_component
    nlp.to_disk(tmp_path)
    if edited:
        text = (tmp_path / "config.cfg").read_text().replace("ity = 0.5", f"ity = {edited}")
        (tmp_path / "config.cfg").write_text(text)
    assert spacy.load(tmp_path).get_pipe("morph_segmenter").granularity == 0
    words = " ".join([*toy.COUNTS, *toy.UNSEEN]).encode()
    saved, fewest, usual = (
        cli("segment", tmp_path, *options, stdin=words).out
        for options in ([], ["--granularity", 0], ["--granularity", 0.5])
    )
    assert saved == fewest != usual


def row(number, form, misc="_"):
    return f"{number}\t{form}" + "\t_" * 7 + f"\t{misc}"


@pytest.mark.parametrize("n_process", [1, 2])
def test_conllu_gains_a_field_and_keeps_every_other_byte(cli, toy_path, n_process):
    rows = [
        (f"\ufeff# text = {A}lar",) * 2,
        (row("1-2", f"{A}lar"), row("1-2", f"{A}lar", f"MSeg={A}-lar")),
        (row(1, A, "SpaceAfter=No"), row(1, A, f"SpaceAfter=No|MSeg={A}")),
        (row(2, f"{B}nun", "MSeg=x|XMSeg=y"), row(2, f"{B}nun", f"MSeg={B}-nun|XMSeg=y")),
        (row(2.1, f"{A}lar"),) * 2,
        (row(3, f"{A}-{B}nun"), row(3, f"{A}-{B}nun", f"MSeg={A}-{B}-nun")),
        (row(4, "a|b"),) * 2,
        ("", ""),
    ]
    given, expected = ("\r\n".join(lines).encode() for lines in zip(*rows, strict=True))
    options = "--format", "conllu", "-n", n_process
    assert cli("segment", toy_path, *options, stdin=given).raw == expected
    assert "is not CoNLL-U" in cli("segment", toy_path, *options, stdin=b"Plain text\n").error


def die_at_three(number):
    if number == 3:
        os.kill(os.getpid(), 9)
    return number


def test_a_killed_worker_stops_its_parent(monkeypatch):
    # A forked worker needs no import of this module.
    monkeypatch.setattr(
        "spacy_morphseg.cli.workers.Process", multiprocessing.get_context("fork").Process
    )
    results = []
    with pytest.raises(MorphsegError, match="A worker was killed"):
        results.extend(map_in_processes(die_at_three, range(9), 2))
    assert results == [0, 1, 2]


def test_a_killed_parent_stops_its_workers(toy_path, write):
    command = [*PROGRAM, "segment", toy_path, write(f"{A}lar\n" * 300_000), "-n", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
        # The workers share the pipe, so it ends only once they have gone.
        process.communicate(timeout=20)
    assert process.returncode == -9
