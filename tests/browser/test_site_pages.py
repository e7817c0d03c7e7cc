"""Every kind of page is accessible in both themes, fits 320 px, and keeps to its own host."""

import pytest
from axe_playwright_python.sync_playwright import Axe

NARROW = {"width": 320, "height": 640}
# The longest name allowed, in the widest letters.
NAME = "Щ" * 30

# A page for a stranger, or for a member, whose games and challenges fill the braces.
PAGES = [
    ("stranger", "/"),
    ("stranger", "/slovoboy"),
    ("stranger", "/bulls"),
    ("stranger", "/puzzles"),
    ("stranger", "/puzzles/daily/slovoboy"),
    ("stranger", "/puzzles/daily/bulls"),
    ("stranger", "/bulls/past"),
    ("stranger", "/daily"),
    ("stranger", "/clubs/family"),
    ("stranger", "/install"),
    ("stranger", "/privacy"),
    ("stranger", "/offline"),
    *(("stranger", f"/local/{kind}?players=2") for kind in ("slovoboy", "bulls")),
    ("member", "/local/slovoboy?level=4"),
    ("member", "/local/bulls"),
    ("stranger", "/accounts/login/"),
    ("stranger", "/accounts/signup/"),
    ("stranger", "/accounts/password/reset/"),
    ("stranger", "/no-such-page"),
    ("stranger", "/slovoboy/lesson"),
    ("stranger", "/bulls/lesson"),
    ("stranger", "/bulls/solver"),
    ("stranger", "/challenges/{challenge}"),
    ("stranger", "/leaderboards/streaks"),
    ("stranger", "/api/"),
    ("member", "/"),
    ("member", "/players/{name}"),
    ("member", "/players/{name}/games"),
    ("member", "/settings"),
    ("member", "/settings/delete"),
    ("member", "/guestbook"),
    ("member", "/accounts/email/"),
    ("member", "/games/{slovoboy}"),
    ("member", "/games/{bulls}"),
    ("member", "/games/{duel}"),
    ("member", "/games/{finished}"),
    ("member", "/lobby"),
    ("member", "/friends"),
    ("member", "/clubs"),
    *(("member", "/clubs/{club}" + page) for page in ("", "/cards", "/erase", "/move", "/weekly")),
    ("member", "/clubs/{club}/progress"),
    ("stranger", "/join/{code}"),
    ("member", "/tournaments/new?format=marathon"),
    ("member", "/tournaments/{tournament}"),
    ("member", "/tournaments/{tournament}/projector"),
    ("member", "/notifications"),
    ("member", "/settings/notifications"),
    ("stranger", "/settings/name"),
    ("member", "/challenges/new?kind=slovoboy"),
    ("member", "/challenges/{challenge}"),
]

STICKING_OUT = """[...document.querySelectorAll("body *")]
    .filter((element) => element.getBoundingClientRect().right > innerWidth)
    .map((element) => element.outerHTML.slice(0, 80))"""

FAULTS = """async (options) => {
    const finite = document.getAnimations().filter((a) => a.effect.getTiming().iterations === 1);
    for (const animation of finite) animation.finish();
    const {violations} = await axe.run({resultTypes: ["violations"], ...options});
    return violations
        .filter(({impact}) => impact === "serious" || impact === "critical")
        .flatMap(({nodes}) => nodes.map(({html, failureSummary}) => `${html} ${failureSummary}`));
}"""


@pytest.fixture(scope="module")
def browsers(browser, site):
    """One for each visitor, kept for all pages so that shared files are fetched once."""
    options = {"base_url": site.url, "locale": "ru-RU", "service_workers": "block"}
    contexts = {
        who: browser.new_context(viewport=NARROW, **options) for who in ("stranger", "member")
    }
    for context in contexts.values():
        context.add_init_script(Axe().axe_script)
    yield contexts
    for context in contexts.values():
        context.close()


@pytest.fixture
def page(browsers, who):
    with browsers[who].new_page() as page:
        yield page


@pytest.fixture(scope="module")
def ids(browsers, site):
    """Signs the member up, and names what they have started."""
    context = browsers["member"]

    def post(path, **body):
        cookies = {cookie["name"]: cookie["value"] for cookie in context.cookies()}
        answer = context.request.post(path, headers={"X-CSRFToken": cookies["csrftoken"]}, **body)
        assert answer.ok, answer.text()
        return answer

    def api(path, **body):
        return post(f"/api/v1{path}", data=body).json()["id"]

    context.request.get("/accounts/signup/")
    passwords = {"password1": "верный конь 1", "password2": "верный конь 1"}
    post("/accounts/signup/", form={"username": NAME, "email": "wide@example.org", **passwords})
    ids = {
        "name": NAME,
        "slovoboy": api("/games", kind="slovoboy", level=1, seat=0, turn_seconds=3600),
        "bulls": api("/games", kind="bulls"),
        "duel": api("/games", kind="bulls-duel", level=1, seat=0, turn_seconds=3600),
        "finished": api("/games", kind="bulls", daily=True),
        "challenge": api("/challenges", kind="slovoboy"),
        "club": api("/clubs", name=NAME * 2, is_class=True),
    }
    ids["code"] = context.request.get(f"/api/v1/clubs/{ids['club']}").json()["code"]
    site.guest().post("/clubs/join", code=ids["code"], name="Ш" * 30)
    api("/clubs", name="6 «А»", is_class=True)
    api("/challenges", kind="bulls", secret="порт", many=True, club=ids["club"])
    terms = {"format": "round-robin", "kind": "slovoboy", "club": ids["club"]}
    ids["tournament"] = api("/tournaments", name=NAME * 2, **terms)
    api(f"/tournaments/{ids['tournament']}/join")
    api(f"/games/{ids['bulls']}/moves", ply=0, move={"word": "бегут"})
    secret = site.secret_of(ids["finished"])
    api(f"/games/{ids['finished']}/moves", ply=0, move={"word": secret})
    return ids


@pytest.mark.parametrize(("who", "path"), PAGES)
def test_page(page, site, ids, who, path):
    crashes, errors, addresses = [], [], []
    page.on("pageerror", lambda crash: crashes.append(crash))
    page.on("console", lambda line: line.type == "error" and errors.append(line))
    page.on("request", lambda request: addresses.append(request.url))

    response = page.goto(path.format(**ids))
    page.evaluate("document.fonts.ready")
    page.locator("#local-wait").wait_for(state="hidden")
    page.locator("[aria-busy]").wait_for(state="detached")  # What is loading is dimmed.

    assert response.status == (404 if path == "/no-such-page" else 200)
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["width"], page.evaluate(
        STICKING_OUT
    )
    assert page.evaluate(FAULTS, {}) == []
    # Only colours differ between the themes.
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(FAULTS, {"runOnly": ["color-contrast", "link-in-text-block"]}) == []
    assert crashes == []
    # Chromium itself logs a page's own status of 404.
    assert [e.text for e in errors if response.ok or e.location["url"] != page.url] == []
    assert [url for url in addresses if not url.startswith(f"{site.url}/")] == []
