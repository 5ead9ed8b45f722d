import math
import re
import subprocess

import numpy as np
import pytest
import trimesh

from hardware.template import SIZES
from tests.support.programs import ROOT, need
from tests.support.sampling import sample, sizes

FOLDER = ROOT / "hardware"
QUICK = "facets=24"


def export(folder, name, part, *settings):
    """The mesh, or None if OpenSCAD finds the part empty."""
    stl = folder / f"{part}.stl"
    command = [need("openscad"), "-p", FOLDER / "enclosure.json", "-P", name, "-o", stl]
    for setting in f'part="{part}"', *settings:
        command += ["-D", setting]
    done = subprocess.run(
        [*command, FOLDER / "enclosure.scad"], capture_output=True, text=True, timeout=600
    )
    assert not re.search("WARNING|ERROR", done.stderr), done.stderr
    return None if "top level object is empty" in done.stderr else trimesh.load_mesh(stl)


def overhang(mesh):
    """The area, in square millimetres, that is off the bed and leans out by over 45 degrees."""
    steep = mesh.face_normals[:, 2] < -math.sin(math.radians(45.5))
    return mesh.area_faces[steep & (mesh.triangles_center[:, 2] > 0.001)].sum()


def pieces(mesh):
    """How many separate surfaces it has."""
    labels, (one, other) = np.arange(len(mesh.vertices)), mesh.edges.T
    while (labels[one] != labels[other]).any():
        np.minimum.at(labels, one, labels[other])
    return len(set(labels))


@pytest.mark.parametrize("detail", sizes([QUICK], []), ids=str)
@pytest.mark.parametrize("part", ["shell", "base"])
@pytest.mark.parametrize("name", sample(SIZES, "bell", "esp32-seat"))
def test_a_part_is_one_watertight_piece_that_prints_without_supports(name, part, detail, tmp_path):
    mesh = export(tmp_path, name, part, *detail)
    assert mesh.is_watertight
    assert mesh.is_volume
    assert pieces(mesh) == 1
    assert mesh.bounds[0][2] == pytest.approx(0, abs=0.001)
    assert overhang(mesh) < 0.01
    length = float(SIZES[name]["length"])
    assert length < mesh.extents[0] <= 180  # The bed of a small printer.
    if part == "shell":
        on_bed = mesh.vertices[mesh.vertices[:, 2] < 0.001]
        assert 2 * np.hypot(*on_bed[:, :2].T).min() == pytest.approx(
            float(SIZES[name]["hole"]), 0.01
        )


def test_the_checks_see_a_roof_and_a_loose_piece():
    cube = trimesh.creation.box(bounds=[[0, 0, 0], [10, 10, 10]])
    both = cube + cube.copy().apply_translation([20, 0, 5])
    assert (overhang(cube), pieces(cube)) == (0, 1)
    assert (overhang(both), pieces(both)) == (100, 2)


@pytest.mark.parametrize("name", sample(SIZES, "esp32-seat"))
def test_there_is_room_for_the_microswitch_and_the_boards(name, tmp_path):
    assert export(tmp_path, name, "clash", QUICK) is None


def test_a_microswitch_that_is_too_big_clashes(tmp_path):
    assert export(tmp_path, "wired-seat", "clash", QUICK, "switch_room=[66, 66]").volume > 100


def test_make_exports_every_enclosure():
    plan = subprocess.run(
        [need("make"), "--dry-run", "--always-make", "enclosures"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=True,
    )
    exported = re.findall(r"""-P (\S+) -D 'part="(\w+)"'""", plan.stdout)
    assert exported == [(name, part) for name in SIZES for part in ("shell", "base")]
