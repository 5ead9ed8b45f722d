"""Why Mosquitto has not started, and the cure."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path
from shlex import quote

from hub.language import Text

APPARMOR = Path("/etc/apparmor.d")
PROFILES = ("mosquitto", "usr.sbin.mosquitto")


def why_not(program: str, log: Path, status: int) -> str:
    said = log.read_text("utf-8", "replace").strip().partition("\n")[0]
    # AppArmor may also block the log, which is then empty.
    if (not said or "Unable to open" in said) and (profile := _profile()):
        return Text(
            "AppArmor keeps Mosquitto from its files. Run `{command}`.",
            command=_allow(profile, log.parent.resolve()),
        )
    cause = said or Text("exit status {status}", status=status)
    if _is_old(program):
        return Text(
            "Mosquitto does not start ({cause}). It must be version 2 or later.", cause=cause
        )
    return Text("Mosquitto does not start ({cause}).", cause=cause)


def _profile() -> Path | None:
    enabled = (APPARMOR / name for name in PROFILES if not (APPARMOR / "disable" / name).exists())
    return next((profile for profile in enabled if profile.is_file()), None)


def _allow(profile: Path, folder: Path) -> str:
    rule = '"{}/**" rw,'.format(re.sub(r'([\\"*?[\]{}^])', r"\\\1", str(folder)))
    local = profile.parent / "local" / profile.name
    return (
        f"printf '%s\\n' {quote(rule)} | sudo tee -a {local} && sudo apparmor_parser -r {profile}"
    )


def _is_old(program: str) -> bool:
    with suppress(OSError, subprocess.TimeoutExpired):
        usage = subprocess.run([program, "-h"], capture_output=True, timeout=5, check=False)
        return bool(re.search(rb"mosquitto version [01]\.", usage.stdout))
    return False
