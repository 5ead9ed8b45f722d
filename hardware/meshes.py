"""`make enclosures`: exports the enclosures' parts as the meshes in `stl`."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
SOURCE, PRESETS = HERE / "enclosure.scad", HERE / "enclosure.json"
SIZES = json.loads(PRESETS.read_bytes())["parameterSets"]
MESHES = {
    (name, part): HERE / f"stl/{name}-{part}.stl" for name in SIZES for part in ("shell", "base")
}


def header(name: str) -> bytes:
    """A binary STL starts with 80 free bytes. Ours say which source it was exported from."""
    source = SOURCE.read_bytes() + json.dumps(SIZES[name], sort_keys=True).encode()
    return f"Tablebell {hashlib.sha256(source).hexdigest()}".encode().ljust(80)


def command(name: str, part: str, stl: Path) -> list[str]:
    preset = ["-p", str(PRESETS), "-P", name, "-D", f'part="{part}"']
    return ["openscad", *preset, "--export-format", "binstl", "-o", str(stl), str(SOURCE)]


def main() -> None:
    if not shutil.which("openscad"):
        sys.exit("This needs OpenSCAD: `sudo apt install openscad` or `brew install openscad`")
    for (name, part), stl in MESHES.items():
        if not (stl.exists() and stl.read_bytes().startswith(header(name))):
            subprocess.run(command(name, part, stl), check=True)
            stl.write_bytes(header(name) + stl.read_bytes()[80:])


if __name__ == "__main__":
    main()
