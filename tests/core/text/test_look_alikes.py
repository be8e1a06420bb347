"""Rows that differ but look the same are shown apart, and the difference is named."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.results.diff import Diff, DiffRow
from core.results.diff_view import view_of
from core.text.display import decoded
from core.text.look_alikes import appearance, appearance_of_bytes
from worker.grading.diagnosis.invisible import invisible_difference


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def side_by_side(expected, actual):
    return Diff(matching=0, changed=1, rows=(DiffRow(expected=expected, actual=actual),))


def apart(expected, actual):
    rows = (DiffRow(expected=expected, actual=None), DiffRow(expected=None, actual=actual))
    return Diff(matching=0, missing=1, extra=1, rows=rows)


def shown(diff):
    sides = (side for row in view_of(diff).rows for side in (row.expected, row.actual) if side)
    return ["".join(span.text for span in side) for side in sides]


@pytest.mark.parametrize("layout", [side_by_side, apart])
@pytest.mark.parametrize(
    ("expected", "actual", "rows", "words"),
    [
        ("café\t1", "cafe\u0301\t1", ["caf<U+00E9>→1", "cafe<U+0301>→1"], "normalize"),
        ("café 2", "cafe\u0301 1", ["caf<U+00E9>·2", "cafe<U+0301>·1"], "combining acute"),
        ("Vi\u1ec7t", "Vi\xea\u0323t", ["Vi<U+1EC7>t", "Vi<U+00EA><U+0323>t"], "normalize"),
        ("가 1", "\u1100\u1161 1", ["<U+AC00>·1", "<U+1100><U+1161>·1"], "normalize"),
        ("São Paulo", "São\xa0Paulo", ["São·Paulo", "São<U+00A0>Paulo"], "no-break space"),
        ("1 000", "1\u202f000", ["1·000", "1<U+202F>000"], "narrow no-break"),
        ("ab\t1", "a\u200bb\t1", ["ab→1", "a<U+200B>b→1"], "zero width space"),
        ("a\t1", "\ufeffa\t1", ["a→1", "<U+FEFF>a→1"], "byte-order mark"),
        ("a\t1", "a\t1\xad", ["a→1", "a→1<U+00AD>"], "soft hyphen"),
        ("❤\t1", "❤\ufe0f\t1", ["❤→1", "❤<U+FE0F>→1"], "variation selector"),
        ("Paris\t1", "P\u0430ris\t1", ["Paris→1", "P<U+0430>ris→1"], "cyrillic small letter a"),
        ("Iris", "\u0406ris", ["Iris", "<U+0406>ris"], "cyrillic capital"),
        ("5 \xb5m", "5 \u03bcm", ["5·<U+00B5>m", "5·<U+03BC>m"], "micro sign"),
        ("Ia\u0219i", "Ia\u015fi", ["Ia<U+0219>i", "Ia<U+015F>i"], "cedilla"),
        ("Lima\t-2", "Lima\t\u22122", ["Lima→-2", "Lima→<U+2212>2"], "minus sign"),
        ("a-b", "a\u2014b", ["a-b", "a<U+2014>b"], "em dash"),
        ("it's", "it\u2019s", ["it's", "it<U+2019>s"], "right single quotation"),
        ("it's", "it\xb4s", ["it's", "it<U+00B4>s"], "acute accent"),
        ('"a"', "\u201ca\u201d", ['"a"', "<U+201C>a<U+201D>"], "left double quotation"),
        ("a,1", "a\uff0c\uff11", ["a,1", "a<U+FF0C><U+FF11>"], "fullwidth comma"),
        ("fig", "\ufb01g", ["fig", "<U+FB01>g"], "ligature"),
        ("a\t1", "a→1", ["a→1", "a<U+2192>1"], "rightwards arrow"),
        ("東京 é", "東京 e\u0301", ["東京·<U+00E9>", "東京·e<U+0301>"], "U+0301"),
    ],
)
def test_an_invisible_difference_is_shown_and_named(layout, expected, actual, rows, words):
    diff = layout(expected, actual)
    assert shown(diff) == rows
    assert "code point" in " ".join(view_of(diff).legend)
    assert words in invisible_difference(diff).message


@pytest.mark.parametrize("layout", [side_by_side, apart])
@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ("café,1", "café,2"),
        ("café", "cafe"),
        ("café", decomposed("cafè")),
        ("東京,3", "大阪,3"),
        ("Москва,1", "Moscow,1"),
        ("नमस्ते,1", "नमस्ते,2"),
        ("10,Il", "lO,1I"),
    ],
)
def test_a_difference_that_can_be_seen_stays_readable(layout, expected, actual):
    diff = layout(expected, actual)
    assert shown(diff) == [expected, actual]
    assert (view_of(diff).legend, invisible_difference(diff)) == ([], None)


@pytest.mark.parametrize(
    ("word", "codec", "name"),
    [
        ("café", "latin-1", "Latin-1"),
        ("it’s", "cp1252", "Windows-1252"),
        ("Łódź", "cp1250", "Windows-1250"),
        ("Москва", "cp1251", "Windows-1251"),
        ("北京", "gbk", "GBK"),
    ],
)
def test_another_encoding_is_named(word, codec, name):
    other = decoded(word.encode(codec))
    hint = invisible_difference(apart(f"{word}\t1", f"{other}\t1"))
    assert f"The printed output has `{word}` in {name}" in hint.message
    hint = invisible_difference(apart(f"{other}\t1", f"{word}\t1"))
    assert f"The expected output has `{word}` in {name}" in hint.message


def test_no_encoding_is_blamed_when_both_sides_share_it():
    assert invisible_difference(side_by_side("caf\\xe9\t1", "caf\\xe9\t2")) is None


def test_two_spellings_that_both_sides_have_are_not_the_cause():
    rows = (DiffRow(expected=f"{key}\t2", actual=f"{key}\t1") for key in ("it's", "it\u2019s"))
    assert invisible_difference(Diff(matching=0, changed=2, rows=tuple(rows))) is None


def test_text_that_was_decoded_wrongly_is_named():
    hint = invisible_difference(apart("café\t1", "cafÃ©\t1"))
    assert "`cafÃ©` where the expected one has `café`" in hint.message


def test_a_character_is_told_from_its_byte_and_from_its_escape():
    assert shown(side_by_side("a\xa0b", decoded(b"a\xa0b"))) == ["a<U+00A0>b", "a\\xa0b"]
    assert shown(side_by_side("a\rb", "a\\rb")) == ["a<U+000D>b", "a\\rb"]
    assert "backslash" in invisible_difference(side_by_side("\\xe9", "\\xe9")).message


def test_a_key_looks_the_same_in_latin_1():
    assert appearance_of_bytes(b"caf\xe9") == appearance_of_bytes(decomposed("café").encode())


TRICKY = st.text(
    "ae 1-'\t\\\xe9\u0301\u0323\u0430\xa0\u200b\u2013\u2026.→·", min_size=1, max_size=6
)


@given(TRICKY, TRICKY)
def test_rows_that_differ_never_look_the_same(expected, actual):
    for layout in (side_by_side, apart):
        one, other = shown(layout(expected, actual))
        assert (appearance(one) == appearance(other)) == (expected == actual)


@given(st.text(min_size=1, max_size=20))
def test_every_decomposed_text_is_found(text):
    composed = unicodedata.normalize("NFC", text)
    hint = invisible_difference(apart(composed, decomposed(text)))
    assert (hint is None) == (composed == decomposed(text))
