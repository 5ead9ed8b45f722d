import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from hub.inputs.devices.secret_file import write_secret
from hub.inputs.devices.wifi.credentials import (
    MAX_SEATS,
    SeatLogin,
    add_seat,
    list_seats,
    remove_seat,
    table_name,
)
from hub.text_file import BadFile
from tests.support.devices import ordinary_users_folder
from tests.support.programs import ROOT

FORMAT_1 = ROOT / "tests/fixtures/format-1/seats.json"


def test_a_login_is_the_same_until_it_is_removed(tmp_path):
    login = add_seat(tmp_path, "a1")
    assert login.topic == f"tablebell/{table_name(tmp_path)}/seat/a1"
    assert [add_seat(tmp_path, "a1")] == list_seats(tmp_path) == [login]
    remove_seat(tmp_path, "a1")
    assert list_seats(tmp_path) == []
    assert add_seat(tmp_path, "a1").password != login.password


def test_two_tables_have_their_own_topics(tmp_path):
    assert table_name(tmp_path / "one") != table_name(tmp_path / "two")


def test_seats_added_at_once_are_all_kept(tmp_path):
    ids = [f"s{n % 8}" for n in range(16)]
    with ThreadPoolExecutor(16) as pool:
        logins = set(pool.map(lambda id: add_seat(tmp_path, id), ids))
    assert logins == set(list_seats(tmp_path))
    assert len(logins) == 8


@pytest.mark.parametrize(
    "id", ["", "a/b", "+", "#", "a b", "a:b", "a\n", "é", "-a", "a" * 33, "tablebell.hub"]
)
def test_an_id_that_could_bend_a_topic_or_a_file_is_refused(tmp_path, id):
    with pytest.raises(ValueError, match="cannot be a seat's id"):
        add_seat(tmp_path, id)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("id", ["wired-1", "phone-ana", "key-a"])
def test_the_hubs_own_prefixes_are_refused(tmp_path, id):
    with pytest.raises(ValueError, match="the hub's own"):
        add_seat(tmp_path, id)


def test_seats_are_limited(tmp_path):
    full = {"format": 1, "table": "t", "passwords": {f"s{n}": "x" for n in range(MAX_SEATS)}}
    (tmp_path / "seats.json").write_text(json.dumps(full))
    assert add_seat(tmp_path, "s0").password == "x"
    with pytest.raises(ValueError, match="at most 64"):
        add_seat(tmp_path, "more")


def test_a_file_of_the_first_release_still_reads(tmp_path):
    shutil.copy(FORMAT_1, tmp_path)
    assert add_seat(tmp_path, "a1") == SeatLogin(
        "a1", "a1", f"{1:032}", "tablebell/0a1b2c3d/seat/a1"
    )
    assert [login.id for login in list_seats(tmp_path)] == ["Sofa_2", "a1"]


def test_a_file_cut_at_any_byte_is_named_and_kept(tmp_path):
    whole = FORMAT_1.read_bytes().rstrip()
    for length in range(len(whole)):
        (tmp_path / "seats.json").write_bytes(whole[:length])
        with pytest.raises(BadFile, match=r"seats\.json is damaged"):
            add_seat(tmp_path, "b1")
        assert (tmp_path / "seats.json").read_bytes() == whole[:length]


def test_a_newer_format_is_left_alone(tmp_path):
    (tmp_path / "seats.json").write_text('{"format": 2, "seats": []}')
    with pytest.raises(BadFile, match="newer Tablebell"):
        add_seat(tmp_path, "a1")


def test_secrets_belong_to_the_folders_owner_alone_even_under_sudo():
    with ordinary_users_folder() as data:
        add_seat(data, "a1")
        made = {path.name: path.stat() for path in data.iterdir()}
        assert {name: oct(stat.st_mode)[-3:] for name, stat in made.items()} == {
            "seats.json": "600",
            "broker": "700",
        }
        assert {stat.st_uid for stat in made.values()} == {data.stat().st_uid}


def test_a_failed_write_leaves_the_old_secret_and_no_litter(tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError("No space left on device")

    write_secret(tmp_path / "key", "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_secret(tmp_path / "key", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
