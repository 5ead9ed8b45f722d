"""`make words` mends a catalogue that is out of date."""

from string import Formatter

import pytest

from hub import installed
from hub.language import Text
from hub.language.__main__ import main, sources_by_catalogue
from tests.support.programs import ROOT
from tests.support.words import check_catalogues, messages

SOURCE = [ROOT / "hub", ROOT / "web_dashboard"]
LANGUAGES = sorted(installed.catalogues().languages.keys() - {"en"})


def arguments(*messages):
    return {name for text in messages for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_is_missing_or_stale(language, tmp_path):
    check_catalogues(language, SOURCE, tmp_path)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_uses_only_its_messages_arguments(language):
    for file in sources_by_catalogue(language, SOURCE):
        for (_, english), said in messages(file).items():
            if isinstance(english, str):
                assert arguments(said) <= arguments(english), english
            else:
                assert arguments(*said) <= arguments(*english, "{count}"), english


def test_an_update_keeps_translations_and_changes_the_file_only_for_new_words(tmp_path, capsys):
    source, file = tmp_path / "rules.py", tmp_path / "language" / "de.po"
    source.write_text('Text("Hello"); Text("Gone")')
    main("de", str(tmp_path))
    file.write_text(file.read_text().replace('"Hello"\nmsgstr ""', '"Hello"\nmsgstr "Hallo"'))
    source.write_text('Text("Hello"); Plural("egg", "eggs", 2)')
    main("de", str(tmp_path))
    assert messages(file) == {(None, "Hello"): "Hallo", (None, ("egg", "eggs")): ("", "")}
    assert capsys.readouterr().out.endswith("1 still to translate\n")
    before = file.read_bytes()
    main("de", str(tmp_path))
    assert file.read_bytes() == before


def test_a_word_is_translated_though_the_catalogue_has_it_only_with_its_plural():
    assert installed.catalogues().get("de", "omelette")(Text("card")) == "Karte"
