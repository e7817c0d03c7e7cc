"""The site as an app: installing it."""

from playwright.sync_api import expect

OFFER = """() => {
    const offer = new Event("beforeinstallprompt", {cancelable: true});
    offer.prompt = async () => { document.title = "prompted"; };
    dispatchEvent(offer);
}"""


def controlled(page):
    """Opens the home page, and waits until the service worker has taken over."""
    page.goto("/")
    page.evaluate("""() => navigator.serviceWorker.controller
        || new Promise((done) => navigator.serviceWorker.oncontrollerchange = () => done())""")
    return page


def test_chromium_reads_the_manifest(new_page):
    page = new_page()
    page.goto("/")

    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")

    assert manifest["errors"] == []
    assert manifest["manifest"]["name"] == "Игры в слова"


def test_install_uses_the_browsers_prompt_or_else_explains(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_role("contentinfo").get_by_role("link", name="Скачать").click()
    button = page.get_by_role("button", name="Установить")
    expect(page.get_by_role("heading", name="iPhone и iPad")).to_be_visible()
    expect(button).to_be_hidden()

    page.wait_for_load_state()
    page.evaluate(OFFER)
    button.click()
    expect(page).to_have_title("prompted")
    expect(button).to_be_hidden()


def test_an_iphones_app_that_has_no_cookies_takes_a_guests_link(new_page):
    safari, app = new_page(phone=True), new_page(phone=True)
    app.add_init_script("navigator.standalone = true")
    safari.goto("/", wait_until="load")
    expect(safari.locator("#brought")).to_have_count(0)
    safari.locator("form[action='/play'] button").first.click()
    safari.wait_for_url("**/games/*")
    safari.goto("/install")
    safari.locator("main a[href='/settings/link']").click()
    safari.locator("main form button").click()
    link = safari.locator("main [data-copy]").get_attribute("data-copy")

    visited = []
    app.on("request", lambda request: visited.append(request.url))
    app.goto("/")
    app.locator("#brought").fill(link)
    app.keyboard.press("Enter")
    app.wait_for_url("**/key")
    with app.expect_navigation():
        app.locator("main form button").first.click()

    assert app.request.get("/api/v1/me").json() == safari.request.get("/api/v1/me").json()
    assert link.rpartition("/")[2] not in str(visited)
    app.goto("/")
    expect(app.locator("#brought")).to_have_count(0)
