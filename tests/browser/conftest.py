import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import require

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
QUIET = [
    "--disable-quic",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
]
# Each window would load two pages for its address bar, at more cost than most of ours. This flag
# replaces Playwright's own, so the second half repeats what matters there.
LIGHT = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,"
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


def chromium():
    """Its build without windows, where that is installed: a page costs it far less."""
    return shutil.which("chromium-headless-shell") or require("chromium")


# Playwright keeps an event loop running, under which Django refuses to query. So it ends with
# this package, and tests here reach the database through `site`.
@pytest.fixture(scope="package")
def launch():
    with sync_playwright() as playwright:

        @cache
        def launch_once(program):
            return playwright.chromium.launch(executable_path=program, args=[*QUIET, LIGHT])

        yield launch_once


@pytest.fixture(scope="package")
def browser(launch):
    return launch(chromium())


@pytest.fixture
def new_page(browser, launch, site):
    """Opens a page in a browser of its own, in Russian; the options are a Playwright context's.

    An uncaught error in any page fails the test.
    """
    contexts, errors = [], []

    def open_page(*, phone=False, **options):
        defaults = {"base_url": site.url, "locale": "ru-RU", "service_workers": "block"}
        # Only the whole browser shows notifications.
        is_notified = "notifications" in options.get("permissions", ())
        chosen = launch(require("chromium")) if is_notified else browser
        context = chosen.new_context(**defaults | (PHONE if phone else DESKTOP) | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda caught: errors.append(caught.error))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
