"""The highlights that a worker finds, as the page lays them over the code."""

import codecs
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers.python import PythonLexer

from core.results.details import RunDetails
from portal.submissions.listing import LINE_WIDTH, LINES_SHOWN, listing
from worker.languages import highlights
from worker.languages.highlights import highlights_of

LARGEST_SCRIPT = 256 << 10
ORDINARY = b"import sys\n"


def highlights_in(source):
    return highlights_of({"a.py": source}, "python")["a.py"]


def coloured(source, found=None):
    """The line, text and style of each piece that the page colours."""
    lines = listing("a.py", source, highlights_in(source) if found is None else found, None)
    return [
        (number, text, style)
        for number, line in enumerate(lines, 1)
        for text, style in line.pieces
        if style
    ]


def test_each_style_is_found():
    assert coloured(b'if self in x: print("a\\t%s", 1.5)  # why') == [
        (1, "if", "keyword"),
        (1, "in", "keyword"),
        (1, "print", "builtin"),
        (1, '"a\\t%s"', "string"),
        (1, "1.5", "number"),
        (1, "# why", "comment"),
    ]


def test_a_string_is_coloured_on_each_of_its_lines():
    assert coloured(b"\n\nx = '''a\n\n b'''") == [(3, "'''a", "string"), (5, " b'''", "string")]


def test_utf_16_is_coloured_as_it_is_shown():
    assert coloured("é = 1\r\n".encode("utf-16")) == [(1, "1", "number")]


PLAIN = [b"x", b"\t", b"\f", b"\v", b"\0", b"\xff", b"\xe2\x82", b"+"]
PLAIN += [text.encode() for text in ("é", "😀", "\u2028", "\x85", "\ufeff")]
STYLED = {b"while": "keyword", b"len": "builtin", b"42": "number", "'é😀'".encode(): "string"}


@given(
    lines=st.lists(st.lists(st.sampled_from([*PLAIN, *STYLED]), max_size=12), max_size=8),
    ending=st.sampled_from([b"\n", b"\r\n", b"\r"]),
    start=st.sampled_from([b"", codecs.BOM_UTF8]),
)
def test_columns_line_up_whatever_comes_before(lines, ending, start):
    source = start + ending.join(b" ".join(words) for words in lines)
    assert coloured(source) == [
        (number, word.decode(), STYLED[word])
        for number, words in enumerate(lines, 1)
        for word in words
        if word in STYLED
    ]


FRAGMENTS = b"' \" ''' f' rb\" { } \\ # % match case def from import _ 0 \xff".split()


@given(st.lists(st.sampled_from([*FRAGMENTS, b" ", b"\n", b"\r"]), max_size=60).map(b"".join))
def test_highlights_are_in_order_and_change_no_text(source):
    found = highlights_in(source)

    def texts(spans):
        lines = listing("a.py", source, spans, None)
        return ["".join(text for text, _ in line.pieces) for line in lines]

    assert texts(found) == texts(())
    assert len(coloured(source, found)) == len(found)
    assert list(found) == sorted(found)


def test_nothing_is_stored_past_what_a_page_shows():
    assert len(highlights_in(b"1\n" * 2 * LINES_SHOWN)) == LINES_SHOWN
    assert highlights_in(b"'%s' + 1" % (b"a" * LINE_WIDTH)) == ((1, 0, LINE_WIDTH, "string"),)


def test_a_submission_stores_a_bounded_number(monkeypatch):
    monkeypatch.setattr(highlights, "CPU_SECONDS", 60)
    files = {f"{number}.py": (b"1," * 100 + b"\n") * 100 for number in range(100)}
    counts = [len(each) for each in highlights_of(files, "python").values()]
    assert max(counts) == highlights.MAX_PER_FILE
    assert sum(counts) == highlights.MAX_HIGHLIGHTS


@pytest.mark.parametrize(
    ("start", "repeated"), [(b"'%", b"0"), (b"match", b" "), (b"'", b"\\N{"), (b"", b"\xff")]
)
def test_hostile_text_takes_bounded_time_and_leaves_other_files_coloured(start, repeated):
    hostile = (start + repeated * LARGEST_SCRIPT)[:LARGEST_SCRIPT]
    files = {f"{number}.py": hostile for number in range(99)} | {"mapper.py": ORDINARY}
    started = time.process_time()
    found = highlights_of(files, "python")
    assert time.process_time() - started < 6 * highlights.CPU_SECONDS
    assert found["mapper.py"] == ((1, 0, 6, "keyword"),)


def test_the_time_limit_ends_with_the_colouring(monkeypatch):
    monkeypatch.setattr(highlights, "CPU_SECONDS", 0.05)
    assert highlights_in(ORDINARY)
    until = time.process_time() + 0.15
    while time.process_time() < until:
        pass


def test_a_fault_in_the_lexer_leaves_the_code_uncoloured(monkeypatch, caplog):
    def fail(self, text):
        raise RecursionError

    monkeypatch.setattr(PythonLexer, "get_tokens_unprocessed", fail)
    assert highlights_in(ORDINARY) == ()
    assert "could not be coloured" in caplog.text


def test_a_thread_that_cannot_be_interrupted_colours_nothing():
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(highlights_in, ORDINARY).result() == ()


def test_details_stored_by_the_first_release_show_in_colour():
    stored = '{"flow":null,"marks":{"a.py":[[1,0,4,"keyword"],[2,0,500,"string"]]}}'
    found = RunDetails.model_validate_json(stored).highlights["a.py"]
    assert coloured(b"pass\n'''a", found) == [(1, "pass", "keyword"), (2, "'''a", "string")]
