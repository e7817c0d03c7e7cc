"""Firefox and WebKit under WebDriver.

The drivers are processes of our own and Selenium only connects to them, so its manager, which
downloads drivers and sends statistics, never runs.
"""

import os
import shutil
import signal
import sysconfig
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.cluster import ask
from tests.support.programs import eventually, free_port, require
from tests.support.services import Process

WIDTH, HEIGHT = 360, 640
QUIET_FIREFOX = {
    # With no names to look up, it can reach nothing but the site's address.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
# Starting a process for each new page costs more than the page does.
LIGHT_FIREFOX = {"fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}
# A browser would outlive its driver, and so a pytest that is killed.
_WITH_ITS_CHILDREN = ["sh", "-c", 'trap "kill -KILL 0" TERM; "$@" & wait', "sh"]


class _Warned(Process):
    """It gets the time to clear up after itself."""

    last_signal = signal.SIGTERM


@contextmanager
def firefox(folder, profile=None):
    """A `profile` is a folder that outlasts it."""
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or require("firefox-esr")
    options.add_argument("-headless")
    if profile:
        options.add_argument("-profile")
        options.add_argument(str(profile))
    options.enable_bidi = True
    for name, value in (QUIET_FIREFOX | LIGHT_FIREFOX).items():
        options.set_preference(name, value)
    options.set_preference("ui.prefersReducedMotion", 1)  # A tap can miss a tile that is turning.
    command = [require("geckodriver"), f"--websocket-port={free_port()}", "--profile-root", folder]
    with _session(command, options, folder) as driver:
        # Its window can't be this narrow.
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT}
        )
        yield driver


@contextmanager
def webkit(folder):
    command = [require("WebKitWebDriver")]
    libraries = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require("MiniBrowser", *libraries.glob("webkit2gtk-*"))
    options.add_argument("--automation")
    gtk = folder / ".config/gtk-3.0"
    gtk.mkdir(parents=True)
    (gtk / "settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    with (
        _screen(folder) as display,
        _session(
            command,
            options,
            folder,
            DISPLAY=display,
            GDK_BACKEND="x11",
            NO_AT_BRIDGE="1",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",
        ) as driver,
    ):
        # Its toolbar keeps it from being narrower than about 450 px.
        bars = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(WIDTH, HEIGHT + bars)
        yield driver


@contextmanager
def _screen(folder):
    # It picks a free display, and prints the number once it is ready.
    command = [require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with _Warned(command, folder / "screen.log") as screen:
        [number] = eventually(lambda: [line for line in screen.log.split("\n") if line.isdigit()])
        yield f":{number}"


@contextmanager
def _session(command, options, folder, **env):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    env |= {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    command = [*command, "--host=127.0.0.1", f"--port={port}"]
    with _Warned([*_WITH_ITS_CHILDREN, *command], folder / "driver.log", env=env):
        eventually(lambda: ask(f"{url}/status"))
        direct = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=120)
        driver = webdriver.Remote(RemoteConnection(client_config=direct), options=options)
        yield driver
        driver.quit()
