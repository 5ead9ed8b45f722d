import subprocess
import sys

import pytest

from hub.text_file import decode

TEXT = 'name = "Käthe"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, 'name = "Kate"\n'])
def test_unicode_is_read_and_is_no_guess(text, encoding):
    file = decode(text.encode(encoding), "config.toml")
    assert (file.text, file.guessed) == (text, False)


@pytest.mark.parametrize(
    ("encoding", "loaded"), [("utf-8", False), ("utf-8-sig", False), ("cp1252", True)]
)
def test_only_a_file_that_needs_a_guess_costs_the_guessers_memory(encoding, loaded):
    program = (
        "import sys; from hub.text_file import decode;"
        "decode(sys.stdin.buffer.read(), 'config.toml'); print('chardet' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], input=TEXT.encode(encoding))
    assert said.decode().strip() == str(loaded)
