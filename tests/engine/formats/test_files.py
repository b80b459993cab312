import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightcard.errors import Refusal
from fightcard.formats import files
from fightcard.formats.files import MAX_DEPTH, read_json, read_text
from support import causes
from support.facts import holding

VALUE = {"name": 'Zoë 悟空 🔥 "[{\\', "dice": [1, -2, 2.5e3], "kept": [True, False, None]}
TEXT = json.dumps(VALUE, ensure_ascii=False, indent=2)
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff", "\ufeff\ufeff"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_reads_the_same_however_it_was_saved(encoding, bom, line_end):
    data = (bom + TEXT.replace("\n", line_end)).encode(encoding)
    assert read_text(data) == TEXT
    assert read_json(data) == VALUE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("shape", ["{}\nHP 5", "Name;STR;Notes\n{};1;big\n", "+--+--+\n|{}|5|"])
def test_a_short_table_is_not_taken_for_another_encoding(encoding, shape):
    names = ["Zoë", "Éowyn", "×", "Ægir’s — €5", "Bob"]
    for name in names + ([] if encoding == "cp1252" else ["Иван", "דנה", "悟空 🔥"]):
        assert read_text(shape.format(name).encode(encoding)) == shape.format(name)


def test_windows_ansi_is_understood():
    assert read_json('["Zoë’s"]'.encode("cp1252")) == ["Zoë’s"]


def test_a_markdown_fence_is_ignored():
    assert read_json(f"```json\n{TEXT}\n```\n".encode()) == VALUE


@pytest.mark.parametrize(
    "typed",
    [
        '{"a": [1, -2,], "b": true, "c": null,}',
        '// Zen\'s "file"\n{"a": [1, /* ] */ -2], # why\n "b": true, "c": null, // end\n}',
        "{“a”: [1, -2], “b”: true, ”c“: null}",
        '{"a”: [1, -2],\n“b": true, "c": null}',
        "{'a': [+1, -2], ‘b’: True, 'c': None}",
        "{a: [1,\u00a0-2], b : TRUE, c: null}",
    ],
)
def test_json_that_was_typed_reads_like_the_clean_file(typed):
    assert read_json(typed.encode()) == {"a": [1, -2], "b": True, "c": None}


@pytest.mark.parametrize("name", ["Zen “the Bold”, Jr", "O’Neil // #1 /* x */ [a,]", "True: +1"])
@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_mending_never_changes_a_name(name, quotes):
    typed = f"{{name: {quotes[0]}{name}{quotes[1]}, }} // mended"
    assert read_json(typed.encode()) == {"name": name}


def test_a_whole_number_with_a_point_is_an_integer():
    assert repr(read_json(b"[3.0, 2.5, 1e300]")) == "[3, 2.5, 1e+300]"


@pytest.mark.parametrize("tail", [b"\n\n", b"\x1a", b"\0\0\0"])
def test_padding_is_ignored(tail):
    assert read_json(TEXT.encode() + tail) == VALUE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_a_file_cut_anywhere_says_so(encoding, ensure_ascii):
    data = json.dumps(VALUE, ensure_ascii=ensure_ascii, indent=2).encode(encoding)
    for length in range(4, len(data)):
        with pytest.raises(Refusal, match=causes.CUT_SHORT):
            read_json(data[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (b"PK\x03\x04...", "zip archive"),
        (b"\x89PNG\r\n", "picture"),
        (b"%PDF-1.7", "PDF"),
        (b"{\\rtf1\\ansi", "rich text"),
        (b"\x7fELF\x02\0\0\x01", "binary data"),
        (b'["\x81"]', causes.DAMAGED),
        (b"<!doctype html>", "web page"),
        (b"name,health\nDan,4", "not JSON: it starts with “name,health Dan,4”"),
        (b'{"a": 1}\n{"a": 2}', holding("line", 2)),
        (b'{"a": 1\n "b": 2}', holding("line", 2, "column", 2)),
        ("{“a: 1}".encode(), 'look for “ where " should be'),
        ('{"a": "b” "c": 1}'.encode(), 'look for ” where " should be'),
        ('{"a": "b”c}'.encode(), 'look for ” where " should be'),
        ('{"a": [“b” “c”]}'.encode(), 'look for “ where " should be'),
        (b'{"a": ["b" "c"]}', holding("column", 12)),
        (b"{'a': ['b' 'c']}", "look for ' where"),
        (b'// one\n/* two\n*/ {"a": open}', holding("line", 3, "column", 10)),
        (b'{"a": [1,,]}', "not valid JSON"),
        (b'{"a": 1, /* never closed }', causes.CUT_SHORT),
        (b'// "\n{"a": ' + b"[" * 100, causes.TOO_DEEP),
        (b"{" + "“ ".encode() * 100_000 + b"x}", "look for “"),
        (b'{"a": 1, "a": 2}', holding("a", causes.TWICE)),
        (b"[" + b"9" * 5_000 + b"]", holding(30, "digits")),
        (b"[1e999]", holding(causes.TOO_LARGE, "1e999")),
        (b"[NaN]", "“NaN” where a number should be"),
        (b"[" * 1_000_000, causes.TOO_DEEP),
        (b'{"a":' * 100_000, causes.TOO_DEEP),
        (b'["' + b'\\"' * 100_000, causes.CUT_SHORT),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_json(data)


def test_the_depth_limit_is_exact_and_ignores_brackets_in_text():
    deepest = b"[" * MAX_DEPTH + b'"\\"[[[["' + b"]" * MAX_DEPTH
    assert read_json(deepest) == json.loads(deepest)
    with pytest.raises(Refusal, match=holding(32, "levels")):
        read_json(b"[" + deepest + b"]")


def test_a_huge_file_is_refused_by_its_size_alone():
    files.check_size(files.MAX_FILE_BYTES)
    with pytest.raises(Refusal, match=holding(64, "MB")):
        read_json(bytes(files.MAX_FILE_BYTES + 1))


def test_half_a_surrogate_pair_is_replaced():
    assert read_json(rb'{"\ud83d": "\ud83d\udd25 \udd25"}') == {"\ufffd": "🔥 \ufffd"}


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.binary(max_size=40) | st.text('[]{}",:\\u d8e01-.tn', max_size=20).map(str.encode))
def test_any_bytes_are_json_or_a_refusal_that_can_be_shown(data):
    try:
        outcome = json.dumps(read_json(data), ensure_ascii=False, allow_nan=False)
    except Refusal as refusal:
        outcome = str(refusal)
    assert outcome.encode()
