import math
import re
import subprocess

import numpy as np
import pytest
import trimesh

from hardware import meshes
from hardware.meshes import MESHES, SIZES
from tests.support.programs import need
from tests.support.sampling import sample

QUICK = "facets=24"


def export(folder, name, part, *settings):
    """The mesh, or None if OpenSCAD finds the part empty."""
    stl = folder / f"{part}.stl"
    need("openscad")
    command = meshes.command(name, part, stl) + [f"-D{setting}" for setting in settings]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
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


def same_shape(one, other):
    """Each has the other's corners, to a fiftieth of a millimetre, and they hold as much."""
    gaps = np.linalg.norm(one.vertices[:, None] - other.vertices, axis=2)
    furthest = max(gaps.min(axis=0).max(), gaps.min(axis=1).max())
    return furthest < 0.02 and one.volume == pytest.approx(other.volume, rel=1e-4)


def test_every_mesh_is_marked_with_the_present_source():
    assert set((meshes.HERE / "stl").iterdir()) == set(MESHES.values())
    for (name, _), stl in MESHES.items():
        assert stl.read_bytes()[:80] == meshes.header(name), "run `make enclosures`"


@pytest.mark.parametrize(("name", "part"), sample(MESHES, ("wired-seat", "base")))
def test_a_mesh_is_what_its_source_exports(name, part, tmp_path):
    assert same_shape(trimesh.load_mesh(MESHES[name, part]), export(tmp_path, name, part))


def test_the_comparison_sees_a_tenth_of_a_millimetre():
    mesh = trimesh.load_mesh(MESHES["bell", "base"])
    assert not same_shape(mesh, mesh.copy().apply_translation([0.1, 0, 0]))


@pytest.mark.parametrize(("name", "part"), MESHES)
def test_a_part_is_one_watertight_piece_that_prints_without_supports(name, part):
    mesh = trimesh.load_mesh(MESHES[name, part])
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


@pytest.mark.parametrize("name", SIZES)
def test_the_guide_gives_an_enclosure_s_weight_in_solid_petg(name):
    page = (meshes.HERE / "enclosures.md").read_text(encoding="utf-8")
    said = int(re.search(rf"{name}-base.stl\) \| (\d+) g", page)[1])
    volume = sum(trimesh.load_mesh(MESHES[name, part]).volume for part in ("shell", "base"))
    assert said - 10 < 1.27e-3 * volume <= said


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
