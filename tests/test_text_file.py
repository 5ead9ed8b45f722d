import pytest

from hub.text_file import WORLDWIDE, decode

TEXT = 'name = "Käthe"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, 'name = "Kate"\n'])
def test_unicode_is_read_and_is_no_guess(text, encoding):
    file = decode(text.encode(encoding), "config.toml")
    assert (file.text, file.guessed) == (text, False)


@pytest.mark.parametrize("title", ["BMW club", "OTTO’s birthday", "charset=cp1251 Zoë"])
def test_utf8_is_read_whatever_its_first_words_look_like(title):
    assert decode(title.encode(), "ours.csv").text == title


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Jak się nazywa największe jezioro w Polsce?;Śniardwy\nIle nóg ma pająk?;Osiem"),
        ("cp1250", "Která řeka protéká Prahou?;Vltava\nKolik měsíců má rok?;Dvanáct"),
        ("mac-roman", "Wie heißt die größte Stadt Österreichs?;Wien\nWas frißt ein Bär?;Früchte"),
    ],
    ids=["Polish", "Czech", "German on a Mac"],
)
def test_a_deck_in_its_own_countrys_code_page_is_read_right_and_called_a_guess(encoding, text):
    text = f"question;answer\n{text}"
    file = decode(text.encode(encoding), "ours.csv", WORLDWIDE)
    assert (file.text, file.guessed) == (text, True)
