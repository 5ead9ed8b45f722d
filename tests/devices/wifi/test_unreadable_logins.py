"""Whatever is wrong with the seats' logins, only the Wi-Fi seats are down."""

import os

import pytest

from tests.support.devices import as_ordinary_user, ordinary_users_folder
from tests.support.hub import Hub
from tests.support.programs import need

SPOILT = {
    "a folder": (lambda file: file.mkdir(), "is not a plain file. Restore it"),
    "a pipe": (os.mkfifo, "is not a plain file. Restore it"),
    "a link to itself": (lambda file: file.symlink_to(file), "cannot be read (Too many levels"),
    "no way to make it": (lambda file: file.with_name("broker").touch(), "cannot be made"),
}


@pytest.mark.parametrize("how", SPOILT)
def test_the_hub_plays_on_and_names_the_cure(tmp_path, how):
    need("mosquitto")
    spoil, cause = SPOILT[how]
    (tmp_path / "data").mkdir()
    spoil(tmp_path / "data" / "seats.json")
    with Hub(tmp_path / "data", "--broker", "auto") as hub:
        faults = hub.when(lambda state: any(cause in fault for fault in state["faults"]))["faults"]
        assert all(fault.startswith("Wi-Fi seats are down: ") for fault in faults)
        assert "restart the hub" in " ".join(faults)
        assert hub.start_game("omelette", "Ana", "Ben")["game"]


def test_a_file_that_is_closed_to_the_user_names_the_command_that_opens_it():
    imports = """
        from pathlib import Path
        from hub.inputs.devices.wifi.credentials import table_name
        from hub.text_file import BadFile
    """
    script = """
        try:
            table_name(Path())
        except BadFile as cause:
            print(cause)
    """
    with ordinary_users_folder() as data:
        (data / "seats.json").touch(mode=0)
        assert "`sudo chown $USER seats.json && chmod 600" in as_ordinary_user(
            imports, script, cwd=data
        )
