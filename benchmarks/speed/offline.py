"""What play with no network costs a phone, in Chromium: python -m benchmarks.speed.offline

Fails if over 1 MB is fetched, or a reply takes over a second with the processor slowed fourfold.
"""

import argparse
import os
import sys
import tempfile
from statistics import median

import django
from playwright.sync_api import sync_playwright

MOST_BYTES, MOST_MS, SLOWER = 1_000_000, 1000, 4

# DevTools can't slow a worker, so the worker's own code runs on the page's thread.
THINK = """async ([opponent, games]) => {
    const load = (name) => import(document.querySelector(`link[href*="/local/${name}."]`).href);
    const [{Referee}, {Words}] = [await load("referee"), await load("words")];
    const {words} = JSON.parse(document.getElementById("local").textContent);
    const referee = new Referee(new Words(await (await fetch(words)).json()));
    const times = [];
    for (let count = 0; count < games; count++) {
        const [kind, id] = ["slovoboy", `${count + 1}`];
        const game = {id, kind, opponent, setup: referee.deal(kind, count), moves: []};
        while (!referee.describe(game).outcome && game.moves.length < 40) {
            const start = performance.now();
            game.moves.push(referee.think(game));
            times.push(performance.now() - start);
        }
    }
    return times;
}"""
LOADED = "performance.getEntriesByType('navigation')[0].loadEventStart"


def get_ready(page):
    page.goto("/")
    page.locator("html[data-offline=ready]").wait_for(state="attached")
    return page


def measure_download(page, network):
    get_ready(page)
    kept = page.evaluate("async () => (await caches.match('/offline/kept')).json()")["files"]
    size = sum(network.sizes[url] for url in kept)
    print(f"Kept for play with no network: {len(kept)} files, {size / 1000:.0f} kB compressed")
    return size


def measure_replies(page, games):
    page.goto("/local/slovoboy")
    page.locator("#entry").wait_for()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    opponents = page.evaluate("JSON.parse(document.getElementById('local').textContent).opponents")
    worst = 0
    for each in opponents:
        times = page.evaluate(THINK, [each["id"], games])
        worst = max(worst, *times)
        print(
            f"{each['id']}, {len(times)} replies, slowed: "
            f"median {median(times):.0f} ms, worst {max(times):.0f} ms"
        )
    return worst


def measure_visits(with_worker, without, visits):
    control = with_worker.context.new_cdp_session(with_worker)
    control.send("ServiceWorker.enable")
    ways = {"no service worker": without, "one awake": with_worker, "one asleep": with_worker}
    for path in ("/", "/bulls/lesson"):
        times = {name: [] for name in ways}
        for _ in range(visits):
            for name, page in ways.items():
                page.goto("/robots.txt")
                if name == "one asleep":
                    control.send("ServiceWorker.stopAllWorkers")
                page.goto(path)
                times[name].append(page.evaluate(LOADED))
                page.goto("/robots.txt")
        medians = ", ".join(f"{name} {median(each):.0f} ms" for name, each in times.items())
        print(f"A repeat visit to {path}: {medians}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="for each opponent")
    parser.add_argument("--visits", type=int, default=15)
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from tests.browser.conftest import LIGHT, QUIET, chromium
    from tests.support.gateway import Gateway
    from tests.support.site import Site

    with (
        tempfile.TemporaryDirectory() as folder,
        Site(folder) as site,
        Gateway(site) as network,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=[*QUIET, LIGHT]) as browser,
    ):
        with browser.new_page(base_url=network.url) as page:
            size = measure_download(page, network)
            worst = measure_replies(page, options.games)
        measure_visits(
            get_ready(browser.new_page(base_url=site.url)),
            browser.new_page(base_url=site.url, service_workers="block"),
            options.visits,
        )
    return int(size > MOST_BYTES or worst > MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
