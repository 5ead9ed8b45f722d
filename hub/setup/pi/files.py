"""The system files that make a Pi boot into the lobby."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from hub.inputs.devices.hotspot import CREDENTIAL
from hub.inputs.devices.systemd import MAY_POWER_OFF
from hub.inputs.devices.usb.ports import BRIDGES, ESPRESSIF

SERVICE = "tablebell.service"
COMMAND = "/usr/local/bin/tablebell"
PROFILE = "/etc/NetworkManager/system-connections/tablebell-hotspot.nmconnection"
UNIT = "/etc/systemd/system/tablebell.service"
ENABLED = "/etc/systemd/system/multi-user.target.wants/tablebell.service"
UDEV = "/etc/udev/rules.d/70-tablebell.rules"
POLKIT = "/etc/polkit-1/rules.d/50-tablebell.rules"
WIFI_AWAKE = "/etc/NetworkManager/conf.d/tablebell.conf"
KIOSK = "/usr/local/bin/tablebell-kiosk"
AUTOSTART = "/etc/xdg/autostart/tablebell-kiosk.desktop"

NOTICE = "Written by `tablebell pi-setup`, which will undo any edit."


@dataclass(frozen=True)
class Wishes:
    program: Path
    user: str
    data: Path
    port: int = 8080
    serial: tuple[str, ...] = ()
    kiosk: bool = True
    hotspot: str | None = None


@dataclass(frozen=True)
class File:
    text: str
    mode: int = 0o644


@dataclass(frozen=True)
class Symlink:
    target: str


def system_files(wishes: Wishes) -> dict[str, File | Symlink]:
    files: dict[str, File | Symlink] = {
        UNIT: File(_unit(wishes)),
        ENABLED: Symlink("../tablebell.service"),
        UDEV: File(_udev_rules()),
        POLKIT: File(_polkit_rule(wishes.user)),
        WIFI_AWAKE: File(_WIFI_AWAKE),
    }
    if str(wishes.program) != COMMAND:
        files[COMMAND] = Symlink(str(wishes.program))
    if wishes.kiosk:
        files |= {KIOSK: File(_kiosk(wishes), 0o755), AUTOSTART: File(_AUTOSTART)}
    return files


def _unit(wishes: Wishes) -> str:
    words = [str(wishes.program), "serve", "--data", str(wishes.data), "--port", str(wishes.port)]
    words += [word for port in wishes.serial for word in ("--serial", port)]
    # The first of these lets the hub start even if someone has deleted the hotspot.
    hotspot = f"SetCredential={CREDENTIAL}:none\nLoadCredential={CREDENTIAL}:{PROFILE}\n"
    return f"""\
# {NOTICE}
[Unit]
Description=Tablebell, the table-game referee
After=network.target
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={" ".join(map(_unit_word, words))}
User={wishes.user}
SupplementaryGroups=gpio dialout
Environment={MAY_POWER_OFF}=1
{hotspot if wishes.hotspot else ""}RuntimeDirectory=tablebell
WorkingDirectory=/run/tablebell
WatchdogSec=30
Restart=always
RestartSec=2
Nice=-5
UMask=0077
NoNewPrivileges=yes
PrivateTmp=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target
"""


def _unit_word(word: str) -> str:
    escaped = word.translate(str.maketrans({"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$"}))
    return escaped if shlex.quote(word) == word else f'"{escaped}"'


def _udev_rules() -> str:
    boards = [f'ATTRS{{idVendor}}=="{ESPRESSIF:04x}"'] + [
        f'ATTRS{{idVendor}}=="{vendor:04x}", ATTRS{{idProduct}}=="{product:04x}"'
        for vendor, product in sorted(BRIDGES)
    ]
    rules = "\n".join(
        f'SUBSYSTEM=="tty", {board}, GROUP="dialout", MODE="0660", ENV{{ID_MM_DEVICE_IGNORE}}="1"'
        for board in boards
    )
    return f"""\
# {NOTICE}
SUBSYSTEM=="gpio", KERNEL=="gpiochip*", GROUP="gpio", MODE="0660"
# ModemManager would send AT commands to a seat.
{rules}
# An FTDI bridge would hold each message back for 16 ms.
SUBSYSTEM=="usb-serial", DRIVER=="ftdi_sio", ATTR{{latency_timer}}="1"
"""


def _polkit_rule(user: str) -> str:
    return f"""\
// {NOTICE}
polkit.addRule(function (action, subject) {{
    if (subject.user == "{user}" &&
        (action.id == "org.freedesktop.login1.power-off" ||
         action.id == "org.freedesktop.login1.power-off-multiple-sessions")) {{
        return polkit.Result.YES;
    }}
}});
"""


def _kiosk(wishes: Wishes) -> str:
    return f"""\
#!/bin/sh
# {NOTICE}
[ "$(id -un)" = {shlex.quote(wishes.user)} ] || exit 0
key={shlex.quote(str(wishes.data / "key"))}
hub=http://127.0.0.1:{wishes.port}
page="${{XDG_RUNTIME_DIR:?}}/tablebell-kiosk.html"
browser=$(command -v chromium || command -v chromium-browser) || exit 1
umask 077

show() {{
    until [ -s "$key" ] && curl -fs --noproxy '*' -m 5 -o /dev/null "$hub/api/state"; do
        sleep 1
    done
    # Anyone can read a command line, so the key travels in a page that only this user can read.
    printf '<meta http-equiv="refresh" content="0; url=%s/?key=%s">\\n' \\
        "$hub" "$(cat "$key")" >"$page"
    "$browser" --kiosk --incognito --no-first-run --noerrdialogs --password-store=basic \\
        --autoplay-policy=no-user-gesture-required --ozone-platform-hint=auto \\
        --enable-speech-dispatcher --disable-features=Translate \\
        --user-data-dir="$XDG_RUNTIME_DIR/tablebell-kiosk" "file://$page" >/dev/null 2>&1
}}

# Comes back after a crash, but not after Alt+F4.
until show; do sleep 2; done
rm -f "$page"
"""


_AUTOSTART = f"""\
# {NOTICE}
[Desktop Entry]
Type=Application
Name=Tablebell
Exec={KIOSK}
"""

_WIFI_AWAKE = f"""\
# {NOTICE}
# 2 turns power saving off: it holds packets back, which blurs the seats' clocks.
[connection-tablebell]
match-device=type:wifi
wifi.powersave=2
"""
