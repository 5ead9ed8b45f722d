import codecs
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub import toml_text
from hub.text_file import MAX_BYTES, BadFile, decode

TEXT = '# Zoë’s\nname = "Café “Crème”"\n[more]\nstory = """one\ntwo"""\n'
MEANING = {"name": "Café “Crème”", "more": {"story": "one\ntwo"}}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def parse(data, name):
    return toml_text.parse(decode(data, name))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_editor_means_the_same(encoding, newline):
    assert parse(TEXT.replace("\n", newline).encode(encoding), "f") == MEANING


@pytest.mark.parametrize(
    "line",
    [
        "a = “text”",
        'a = "text”',
        "a =\xa01",
        "a: 1",
        "a = 1,5",
        "a = .5",
        "a = 05",
        "a = True",
        "a = 30 ms",
        "a =",
        "a = text  # Zoë’s",
        'a = "text',
        r'a = "C:\Games"',
        "// note",
        "```toml",
        "first = 2",
        "[more",
        'a = "Say "hi" to her"',
        'a = ""Hi""',
        "a = 'It's hot'",
        'a = "Hi".',
        "just words",
    ],
)
def test_a_syntax_error_gives_the_file_the_line_and_the_parsers_words(line):
    text = f"first = 1\r\n{line}\r\nlast = 3\r\n"
    with pytest.raises(BadFile, match=r"^my\.toml, line 2: \w") as refusal:
        parse(text.encode("utf-16"), "my.toml")
    with pytest.raises(tomllib.TOMLDecodeError) as parsers:
        tomllib.loads(text)
    assert str(parsers.value).startswith(str(refusal.value).partition(": ")[2])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{\\rtf1\\ansi a = 1}", "not plain text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "as plain text in UTF-8"),
        (codecs.BOM_UTF16_LE + b"a", "as plain text in UTF-8"),
        (b"a = " + b"[\n" * 5000, "too deeply nested"),
        (b"a = " + b"1" * 5000, "too long"),
        (b"#" * (MAX_BYTES + 1), "over 1 MB"),
        (b"a = 1\nb = [1,\n", "line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_toml_is_named(data, cause):
    with pytest.raises(BadFile, match=cause):
        parse(data, "f")


HUGE = {
    "an unclosed text of quotes": 'a = "' + '\\"' * 40_000,
    "a number too long to print": "a = 0x" + "f" * 5000,
    "a dotted key": "a." * 20_000 + "a = 1",
    "a dotted key of texts": '"#".' * 20_000 + "a = 1",
    "a dotted heading": "[" + "a." * 20_000 + "a]",
    "a key after a long text": "b = {c = '''\\'''', " + "a." * 20_000 + "a = 1}",
    "a list": "a = [" + "1," * 400_000 + "]",
    "a quoted key": '"' + "a" * 900_000 + '" = 1',
    "accents": 'a = """' + "\u0301\u0316" * 200_000 + '"""',
}


@pytest.mark.parametrize("line", HUGE.values(), ids=HUGE)
def test_what_is_huge_is_refused_by_its_line_and_never_reaches_the_parser(line, monkeypatch):
    parsed, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(text) or loads(text))
    with pytest.raises(BadFile, match=r"^f, line 2: this line is far too long"):
        parse(f"first = 1\n{line}".encode(), "f")
    assert parsed == []


def test_long_comments_and_many_line_ends_are_read():
    data = b"# " + b'a.\\" ' * 20_000 + b"\r" * 100_000 + b"a = 1"
    assert parse(data, "f") == {"a": 1}


@given(st.binary(max_size=40) | st.text("a1=[]{}\"'\\.,# \n\r“").map(str.encode))
def test_any_bytes_give_a_table_or_one_line(data):
    try:
        outcome = parse(data, "f")
    except BadFile as refusal:
        outcome = str(refusal)
    assert isinstance(outcome, dict) or (outcome.startswith("f") and "\n" not in outcome)
