import pytest

from hub.text_file import decode

TEXT = 'name = "Käthe"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, 'name = "Kate"\n'])
def test_unicode_is_read_and_is_no_guess(text, encoding):
    file = decode(text.encode(encoding), "config.toml")
    assert (file.text, file.guessed) == (text, False)


@pytest.mark.parametrize("title", ["BMW club", "OTTO’s birthday", "charset=cp1251 Zoë"])
def test_utf8_is_read_whatever_its_first_words_look_like(title):
    assert decode(title.encode(), "ours.csv").text == title
