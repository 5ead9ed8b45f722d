"""Whether catalogues are up to date, found without changing them."""

from babel.messages.pofile import read_po

from hub.language.__main__ import sources_by_catalogue, untranslated, update


def messages(file):
    with file.open("rb") as source:
        return {(one.context, one.id): one.string for one in read_po(source) if one.id}


def check_catalogues(id, folders, scratch):
    for file, sources in sources_by_catalogue(id, folders).items():
        copy = scratch / file.name
        copy.write_bytes(file.read_bytes())
        update(copy, id, sources)
        assert untranslated(copy) == [], file
        assert messages(file) == messages(copy), file
