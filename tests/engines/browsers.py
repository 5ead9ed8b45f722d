"""WebKit and Firefox under Selenium, each with a home of its own, on a screen of their own.

Selenium is handed drivers that are already running, so it never looks for one to download.
"""

import re
import socket
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.engines.desktop import running
from tests.support.programs import need
from tests.support.waiting import free_port, until

PATIENCE = 90
"""In seconds. The rest of the suite may be running beside these browsers."""
SLIM_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 4px; }"
NO_TOOLBAR = ":root, body { min-width: 0 !important; } #navigator-toolbox { display: none; }"
"""With their toolbars as they come, neither browser can be as narrow as a phone."""
FIREFOX_SETTINGS = {
    # It is to call nobody.
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    # As many connections as it would make to a hub with no proxy between.
    "network.http.max-persistent-connections-per-proxy": 6,
    "dom.ipc.processPrelaunch.enabled": False,
    "media.autoplay.default": 1,  # As it comes: no sound before a click.
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "ui.prefersReducedMotion": 1,
}


def firefox(home, proxy, env):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    styles = home / "profile/chrome/userChrome.css"
    styles.parent.mkdir(parents=True)
    styles.write_text(NO_TOOLBAR)
    options.arguments.extend(["-headless", "-profile", str(home / "profile")])
    for name, value in FIREFOX_SETTINGS.items():
        options.set_preference(name, value)
    command = [need("geckodriver"), "--host=127.0.0.1", "--websocket-port=0"]
    return _driven(command, options, home, proxy, env | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"})


def webkit(home, proxy, env):
    options = webdriver.WebKitGTKOptions()
    command = [need("WebKitWebDriver"), "--host=127.0.0.1"]
    # Where it lies differs between systems, but the driver knows.
    known = re.search(rb"/[\w/.-]+/MiniBrowser", Path(command[0]).read_bytes())
    options.binary_location = known[0].decode()
    options.add_argument("--automation")
    settings = home / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    settings.with_name("gtk.css").write_text(SLIM_TOOLBAR)
    env = env | {"NO_AT_BRIDGE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
    return _driven(command, options, home, proxy, env)


@contextmanager
def _driven(command, options, home, proxy, env):
    port = free_port()
    options.proxy = Proxy({"httpProxy": proxy, "sslProxy": proxy})
    options.timeouts = {"script": PATIENCE * 1000, "pageLoad": PATIENCE * 1000}
    direct = Proxy({"proxyType": "DIRECT"})
    client = ClientConfig(f"http://127.0.0.1:{port}", proxy=direct, timeout=2 * PATIENCE)
    with running([*command, f"--port={port}"], home, env=env):
        until(lambda: _listens(port), command[0], PATIENCE)
        driver = webdriver.Remote(RemoteConnection(client_config=client), options=options)
        with driver:
            yield driver


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
