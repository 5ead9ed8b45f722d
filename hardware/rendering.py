# /// script
# requires-python = "==3.11.*"
# dependencies = ["bpy==4.5.*", "pillow"]
# ///
"""`make rendering`: the README's picture of a table for four, drawn by Blender.

The enclosures are the meshes in `stl`, and the TV shows a frame of the demo's recording. One unit
is a millimetre, and the table's top is at zero. Give a width in pixels for a quick preview.
"""

import math
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy  # type: ignore[import-not-found]
from PIL import Image, ImageColor, ImageDraw, ImageFont

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs/pictures"
WIDTH, SAMPLES = 1280, 12
FEET = 2
CREAM, BLACK, WHITE = "#f6ecd6", "#141416", "#f4f4f0"
PI, PI_TURN = (-150, 200), -8
# Each enclosure with its colour, and its dome's diameter and colour.
BELL = "bell", "#087a84", 100, "#ffb000"
CHALLENGE = "challenge", "#087a84", 60, "#e0100a"
PURPLE, GREEN, ORANGE, YELLOW = (
    ("wired-seat", colour, 45, WHITE) for colour in ("#8a4cf0", "#22b045", "#ff6a08", "#ffc814")
)
# Where each stands, and its cable's way from there, in their order at the Pi.
BUTTONS = [
    (PURPLE, [(-315, 45), (-250, 40), (-215, 70)]),
    (GREEN, [(-205, -165), (-150, -105), (-160, -20), (-188, 60)]),
    (ORANGE, [(225, -165), (150, -198), (10, -212), (-95, -160), (-128, -40), (-165, 60)]),
    (BELL, [(15, -85), (-55, -10), (-135, 55)]),
    (YELLOW, [(320, 45), (245, 10), (130, 15), (-10, 62), (-110, 68)]),
    (CHALLENGE, [(150, 135), (75, 115), (-20, 88), (-105, 84)]),
]
Point = Sequence[float]


def linear(colour: str) -> list[float]:
    return [*((part / 255) ** 2.2 for part in ImageColor.getrgb(colour)), 1]


def paint(colour: str, roughness: float = 0.5, **inputs: Any) -> Any:
    material = bpy.data.materials.new(colour)
    material.use_nodes = True
    for name, value in {"base_color": linear(colour), "roughness": roughness, **inputs}.items():
        shader(material).inputs[name.replace("_", " ").title()].default_value = value
    return material


def shader(material: Any) -> Any:
    return material.node_tree.nodes["Principled BSDF"]


def wood(dark: str, light: str) -> Any:
    """Noise, stretched along the grain."""
    material = paint(light, 0.42)
    tree = material.node_tree
    kinds = "NewGeometry", "Mapping", "TexNoise", "ValToRGB"
    place, stretch, noise, ramp = (tree.nodes.new(f"ShaderNode{kind}") for kind in kinds)
    stretch.inputs["Scale"].default_value = 0.0005, 0.014, 0.014
    noise.inputs["Detail"].default_value, noise.inputs["Roughness"].default_value = 4, 0.7
    for stop, colour, position in zip(
        ramp.color_ramp.elements, (dark, light), (0.3, 0.65), strict=True
    ):
        stop.color, stop.position = linear(colour), position
    for start, end in (place, stretch), (stretch, noise), (noise, ramp), (ramp, shader(material)):
        tree.links.new(start.outputs[0], end.inputs[0])
    return material


def add(shape: Any, material: Any, at: Point = (0, 0, 0)) -> Any:
    thing = bpy.data.objects.new("thing", shape)
    bpy.context.collection.objects.link(thing)
    if material:
        shape.materials.append(material)
    thing.location = at
    return thing


def smooth(mesh: Any) -> None:
    mesh.shade_smooth()
    mesh.set_sharp_from_angle(angle=math.radians(28))


def box(size: Point, at: Point, material: Any, rounding: float = 0.5) -> Any:
    """`at` is the middle of its underside."""
    x, y, z = size
    corners = [(i * x / 2, j * y / 2, k * z) for i in (-1, 1) for j in (-1, 1) for k in (0, 1)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    mesh = bpy.data.meshes.new("box")
    mesh.from_pydata(corners, [], faces)
    thing = add(mesh, material, at)
    bevel = thing.modifiers.new("edges", "BEVEL")
    bevel.width, bevel.segments = rounding, 4
    return thing


def turned(profile: Sequence[Point], at: Point, material: Any) -> Any:
    """Spins a profile of radii and heights into a solid, as a lathe does."""
    mesh = bpy.data.meshes.new("turned")
    edges = [(n, n + 1) for n in range(len(profile) - 1)]
    mesh.from_pydata([(radius, 0, z) for radius, z in profile], edges, [])
    thing = add(mesh, material, at)
    screw = thing.modifiers.new("lathe", "SCREW")
    screw.render_steps = 64
    thing.modifiers.new("edges", "EDGE_SPLIT")
    return thing


def arc(radius: float, height: float, start: int = 0, end: int = 90) -> list[Point]:
    angles = map(math.radians, range(start, end + 1, 6))
    return [(radius * math.cos(angle), height * math.sin(angle)) for angle in angles]


def cable(points: Sequence[Point], radius: float, material: Any) -> Any:
    curve = bpy.data.curves.new("cable", "CURVE")
    curve.dimensions, curve.bevel_depth, curve.use_fill_caps = "3D", radius, True
    knots = curve.splines.new("BEZIER").bezier_points
    knots.add(len(points) - 1)
    for knot, point in zip(knots, points, strict=True):
        knot.co, knot.handle_left_type, knot.handle_right_type = point, "AUTO", "AUTO"
    return add(curve, material)


def add_enclosure(name: str, shell: str, at: Point, towards: Point) -> float:
    """Turns both parts the right way up, with the cable's exit towards a point. Gives its top."""
    turn = math.atan2(towards[1] - at[1], towards[0] - at[0]) - math.pi / 2
    top: float = FEET
    for part, colour in ("base", CREAM), ("shell", shell):
        bpy.ops.wm.stl_import(filepath=str(ROOT / f"hardware/stl/{name}-{part}.stl"))
        thing = bpy.context.object
        top += thing.dimensions.z
        thing.location, thing.rotation_euler = (*at, top), (0, math.pi, turn)
        thing.data.materials.append(paint(colour, 0.34))
        smooth(thing.data)
    return top


def add_dome(diameter: float, colour: str, at: Point) -> None:
    radius, rim = diameter / 2, 5 + diameter / 12
    bezel = [(radius, 0), (radius, rim - 2), (radius - 1.5, rim), (0, rim)]
    turned(bezel, at, paint(BLACK, 0.3))
    plastic = paint(colour, 0.07)
    turned(arc(0.9 * radius, 0.58 * radius), (*at[:2], at[2] + rim), plastic)


def by_pi(x: float, y: float, z: float) -> Point:
    turned = complex(x, y) * 1j ** (PI_TURN / 90)
    return PI[0] + turned.real, PI[1] + turned.imag, z


def add_pi() -> None:
    """On its plywood, under the board of screw terminals."""
    steel, brass = (paint(colour, 0.3, metallic=1) for colour in ("#d5d7da", "#d9b25a"))
    blocks = [
        ((170, 150, 6), (0, -20, 0), wood("#e6cda0", "#f5e4c2")),
        ((85, 56, 1.6), (0, 10, 12), paint("#12803a")),
        ((65, 56, 1.6), (-10, 10, 27), paint("#15306b")),
        *(((20, 14, 15), (35, y, 13.6), steel) for y in (-8, 10, 28)),
        *(((4, 4, 24), (x, y, 6), brass) for x in (-39, 19) for y in (-14, 34)),
        *(((50, 7, 9), (-10, y, 28.6), paint("#37b866")) for y in (-12, 9, 30)),
        *(((2, 2, 1), (-32 + 4 * n, y, 37), steel) for n in range(12) for y in (-12, 9, 30)),
    ]
    for size, at, material in blocks:
        box(size, by_pi(*at), material).rotation_euler.z = math.radians(PI_TURN)
    for x in -25, -5:  # Its power and HDMI cables.
        way = [by_pi(x, 38, 16), by_pi(x, 75, 8), (x - 95, 326, 5), (x - 70, 400, -110)]
        cable(way, 2.6, paint(BLACK))


def add_buttons() -> None:
    for place, ((name, shell, diameter, colour), (at, *way)) in enumerate(BUTTONS):
        add_dome(diameter, colour, (*at, add_enclosure(name, shell, at, way[0])))
        x = 15 * place - 47
        first, *rest = way
        on_table = [(*first, 8), *((*point, 2.7) for point in rest)]
        end = [by_pi(x, -88, 9), by_pi(x, -60, 9)]
        cable([(*at, 11), *on_table, *end], 2.6, paint("#2a2c33", 0.4))
        box((7, 2.5, 7), by_pi(x, -74, 5.5), paint(BLACK), 1)
        for side, core in (-1, "#ff6a00"), (1, "#ffe9d6"):
            terminal = 8 * place - 30 + 2 * side
            bend = by_pi((x + terminal) / 2 + side, -38, 24)
            cable([end[-1], bend, by_pi(terminal, -14, 32)], 0.7, paint(core))


def add_tv(screen: Path) -> None:
    width, height, y, z = 800, 450, 760, -40
    box((width + 20, 24, height + 20), (0, y + 13, z - 10), paint(BLACK, 0.3), 4)
    glass = paint("#000000", 1, emission_strength=1)
    shader(glass).inputs["Specular IOR Level"].default_value = 0
    picture = glass.node_tree.nodes.new("ShaderNodeTexImage")
    picture.image, picture.interpolation = bpy.data.images.load(str(screen)), "Linear"
    glass.node_tree.links.new(picture.outputs[0], shader(glass).inputs["Emission Color"])
    bpy.ops.mesh.primitive_plane_add(
        size=1, location=(0, y, z + height / 2), rotation=(math.pi / 2, 0, 0)
    )
    bpy.context.object.scale = width, height, 1
    bpy.context.object.data.materials.append(glass)
    box((260, 130, 8), (0, y, z - 45), paint(BLACK, 0.3), 3)
    box((70, 20, 40), (0, y + 20, z - 40), paint(BLACK, 0.3))
    box((1900, 360, 380), (0, y + 20, z - 425), wood("#5a3620", "#80502e"), 5)


def add_room() -> None:
    """The table, the wall, the floor, and two things on the sideboard."""
    box((1100, 700, 28), (0, -20, -28), wood("#c08648", "#e6b678"), 7)
    box((5000, 20, 1800), (0, 990, -470), paint("#2c4460", 0.9))
    box((5000, 4000, 10), (0, 0, -475), paint("#6b5547", 0.9))
    # A mug, for scale.
    china, (x, y, z) = paint("#e5533c", 0.15), (500, 680, -85)
    turned([(0, 0), (36, 0), (40, 5), (40, 90), (38, 92), (36, 90), (36, 70)], (x, y, z), china)
    turned([(36, 74), (0, 74)], (x, y, z), paint("#4a2510", 0.1))
    cable([(x + 38 + out, y, z + 48 + up) for out, up in arc(27, 26, -90)[::5]], 5, china)
    # A plant, whose leaves fan out by the golden angle.
    pot = (-555, 780, -85)
    turned([(0, 0), (48, 0), (66, 120), (58, 120), (58, 105), (0, 105)], pot, paint(CREAM))
    turned([(58, 110), (0, 114)], pot, paint("#33210f", 1))
    for n in range(26):
        leaf = turned(arc(22, 150 - 2 * n, -90), (*pot[:2], 0), paint("#49a04a", 0.35))
        for point in leaf.data.vertices:
            point.co.z += 150 - 2 * n
        leaf.scale.x, leaf.rotation_euler = 0.12, (0, 0.08 + 0.028 * n, 2.4 * n)


def aim(thing: Any, at: Point) -> None:
    away = thing.location.copy()
    away.xyz = [here - there for here, there in zip(thing.location, at, strict=True)]
    thing.rotation_euler = away.to_track_quat("Z", "Y").to_euler()


def add_lights_and_camera() -> None:
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("room")
    scene.world.color = 0.22, 0.22, 0.24
    for at, size, watts in ((-1000, -650, 1000), 600, 2.6e7), ((900, 250, 1000), 500, 7e6):
        lamp = bpy.data.lights.new("window", "AREA")
        lamp.size, lamp.energy, lamp.color = size, watts, (1, 0.95, 0.88)
        aim(add(lamp, None, at), (0, 0, 0))
    glow = bpy.data.lights.new("behind the TV", "POINT")
    glow.energy, glow.color, glow.shadow_soft_size = 7e6, (1, 0.75, 0.45), 20
    for x in -300, 300:
        add(glow, None, (x, 830, 230))
    camera = bpy.data.cameras.new("camera")
    camera.lens, camera.clip_end = 48, 10_000
    scene.camera = add(camera, None, (40, -1080, 540))
    aim(scene.camera, (0, 150, 128))


def render(width: int, path: Path) -> None:
    scene = bpy.context.scene
    scene.render.engine, scene.render.filepath = "CYCLES", str(path)
    scene.render.resolution_x, scene.render.resolution_y = width, width * 3 // 4
    scene.cycles.samples, scene.cycles.max_bounces = SAMPLES, 4
    scene.cycles.caustics_reflective, scene.cycles.filter_width = False, 1.2
    scene.cycles.denoising_prefilter = "FAST"
    scene.view_settings.view_transform = "Standard"  # The TV keeps its own colours.
    bpy.ops.render.render(write_still=True)


def label(picture: Image.Image) -> None:
    unit, draw = picture.width / 100, ImageDraw.Draw(picture)
    font = ImageFont.truetype(ROOT / "web_dashboard/static/fonts/lilita-one.woff2", 2.4 * unit)
    corner, words = (97 * unit, picture.height - 2.4 * unit), "A rendering, not a photo"
    left, top, right, bottom = draw.textbbox(corner, words, font, "rs")
    around = left - 1.4 * unit, top - unit, right + 1.4 * unit, bottom + 0.7 * unit
    draw.rectangle(around, "#2b1b17")
    draw.text(corner, words, CREAM, font, "rs")


def main(width: int = WIDTH) -> None:
    with TemporaryDirectory() as folder, Image.open(PICTURES / "demo.webp") as demo:
        screen, rendered = Path(folder, "screen.png"), Path(folder, "table.png")
        demo.seek(getattr(demo, "n_frames", 1) * 7 // 16)
        # The crop leaves out the demo's keys.
        demo.crop((0, 0, demo.width, demo.width * 9 // 16)).save(screen)
        bpy.ops.wm.read_factory_settings(use_empty=True)
        add_room()
        add_tv(screen)
        add_pi()
        add_buttons()
        add_lights_and_camera()
        render(width, rendered)
        picture = Image.open(rendered).convert("RGB")
    label(picture)
    picture.save(PICTURES / "table.webp", quality=88, method=6)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
