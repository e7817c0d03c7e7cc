"""Playing with somebody who is away."""

import json
import re
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.support.outbound import PushService, zone_at_noon
from tests.support.programs import eventually

GAME = re.compile(r"/games/\w+$")

# Chromium can subscribe only at Google's service, so it is given a subscription at ours.
SUBSCRIBING = """(() => {
    const given = %s;
    const made = {...given, toJSON: () => given};
    PushManager.prototype.subscribe = async () => (localStorage.subscribed = "yes", made);
    PushManager.prototype.getSubscription = async () => localStorage.subscribed ? made : null;
})()"""

# Chromium forgets a notification if it is asked for the list while it is still putting that one
# up. So the list is read only afterwards.
NOTING_SHOWN = """() => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...given) => show(...given).then(() => self.hasShown = true);
}"""
SHOWN = """async () =>
    self.hasShown && (await registration.getNotifications()).map(({body}) => body)"""

# A script can't tap a notification, and without a real tap the browser opens no window.
TAPPING = """async () => {
    const [notification] = await registration.getNotifications();
    const opened = new Promise((resolve) => clients.openWindow = resolve);
    const tap = new NotificationEvent("notificationclick", {notification});
    tap.waitUntil = () => {};
    dispatchEvent(tap);
    return opened;
}"""


class Phone:
    """A browser that is closed between visits, and keeps its cookies and storage."""

    def __init__(self, new_page, service, site):
        self.new_page, self.site, self.inbox = new_page, site, service.browser()
        self.kept, self.followed = None, 0

    @contextmanager
    def in_hand(self):
        page = self.new_page(
            phone=True,
            service_workers="allow",
            permissions=["notifications"],
            timezone_id=zone_at_noon(),
            storage_state=self.kept,
        )
        page.add_init_script(SUBSCRIBING % json.dumps(self.inbox.subscription))
        yield Player(page)
        self.kept = page.context.storage_state()
        path = page.url.removeprefix(self.site.url)
        page.context.close()
        looking = "SELECT 1 FROM realtime_presence WHERE topic = ? AND until > datetime('now')"
        eventually(lambda: not self.site.sql(looking, path))

    def follow_push(self, page, text):
        """Hands the next push to the service worker, and goes where a tap on it leads."""
        [push] = eventually(lambda: self.inbox.pushes[self.followed :])
        self.followed += 1
        page.goto("/install")
        page.evaluate("navigator.serviceWorker.ready.then(() => null)")
        page.goto("/robots.txt")  # Any page of the site would read the list too.
        tools, found = page.context.new_cdp_session(page), []
        tools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
        )
        tools.send("ServiceWorker.enable")
        eventually(lambda: page.evaluate("1") and found and page.context.service_workers)
        message = {"origin": self.site.url, "registrationId": found[0]["registrationId"]}
        worker = page.context.service_workers[0]
        eventually(lambda: worker.evaluate("registration.active?.state === 'activated'"))
        worker.evaluate(NOTING_SHOWN)

        def deliver():
            """Again if need be, as a push service would: its tag keeps it to one."""
            tools.send("ServiceWorker.deliverPushMessage", message | {"data": json.dumps(push)})
            with suppress(AssertionError):
                return eventually(lambda: worker.evaluate(SHOWN), 10)

        assert eventually(deliver) == [text]
        page.goto(worker.evaluate(TAPPING))


@pytest.fixture
def phones(new_page, authority, site):
    with PushService(authority) as service:
        yield [Phone(new_page, service, site) for _ in range(2)]


def choose_name(page, name):
    page.fill("#name", name)
    page.get_by_role("button", name="Сохранить").click()


def test_two_guests_who_never_meet_finish_a_game_led_back_by_pushes(phones, site):
    granny, grandson = phones
    with granny.in_hand() as player:
        page = player.page
        page.goto("/challenges/new?slow&kind=bulls-duel")
        page.select_option("[name=seat]", "1")
        player.button("Создать вызов").click()
        page.get_by_label("Ваше имя").fill("Бабушка Валя")
        player.button("Сохранить").click()
        expect(page.locator("#inviter")).to_have_count(0)
        player.button("Сообщать").click()
        expect(page.locator(".toasts")).to_contain_text("Готово")
        expect(page.locator(".qr svg")).to_be_visible()
        link = page.input_value("#link")

    with grandson.in_hand() as player:
        page = player.page
        page.goto(f"/settings/name?next={link.removeprefix(site.url)}")
        choose_name(page, "Внук Миша")
        player.button("Принять и играть").click()
        page.wait_for_url(GAME)
        secret = site.secret_of(page.url.rsplit("/", 1)[1])
        player.button("Сообщать, когда мой ход").click()
        player.button("Сообщать").click()
        expect(page.locator(".toasts")).to_contain_text("Готово")
        player.button("Сказать сопернику").click()
        player.button("Привет!").click()
        expect(page.locator("#phrases-said")).to_contain_text("Привет!")
        page.keyboard.press("Escape")
        assert "принимает" in eventually(lambda: granny.inbox.pushes)[0]["text"]
        granny.followed = 1
        player.play("столы")
        eventually(lambda: player.snapshot()["ply"] == 1)

    turns = [
        (granny, "Ваш ход. Соперник: Внук Миша.", "руках"),
        (grandson, "Ваш ход. Соперник: Бабушка Валя.", secret),
        (granny, "Ваш ход. Соперник: Внук Миша.", "белый"),
        (grandson, "Вы победили. Соперник: Бабушка Валя.", None),
    ]
    for ply, (phone, text, word) in enumerate(turns, 2):
        with phone.in_hand() as player:
            phone.follow_push(player.page, text)
            if ply == 2:
                expect(player.page.locator("#bell b")).to_have_text("1")
                expect(player.page.locator("#open-phrases b")).to_have_text("1")
            if word:
                player.play(word)
                eventually(lambda player=player, ply=ply: player.snapshot()["ply"] == ply)
            else:
                expect(player.result).to_contain_text("Вы победили")
            expect(player.page.locator("#bell b")).to_be_hidden()


def test_after_a_move_one_tap_opens_the_next_game(new_page, site):
    player, rival = Player(new_page(phone=True)), site.guest()
    first = player.meet(rival, turn_seconds=86_400)
    second = player.meet(rival, turn_seconds=86_400)
    rival.post(f"{second.path}/messages", phrase="good-luck")
    expect(player.page.locator("#open-phrases b")).to_have_text("1")
    player.play("кот")
    player.page.locator("#next-game").click()
    player.page.wait_for_url(f"**{first.path}")


def test_an_invitation_waits_for_an_author_who_has_closed_the_tab(new_page, site):
    author, friend = Player(new_page(phone=True)), Player(new_page(phone=True))
    author.page.goto("/")
    author.button("Позвать друга").click()
    link, context = author.page.input_value("#link"), author.page.context
    author.page.close()

    friend.page.goto(link)
    friend.button("Принять и играть").click()
    friend.button("Начать партию").click()
    game = eventually(lambda: len((seen := friend.snapshot())["waiting_for"]) == 1 and seen)
    site.sql(
        "UPDATE play_game SET started_at = datetime(started_at, '-5 minutes'),"
        " due_at = datetime(due_at, '-5 minutes') WHERE id = ?",
        game["id"],
    )

    author = Player(context.new_page())
    author.page.goto("/")
    author.page.get_by_role("link", name="Ждёт вас").click()
    author.button("Начать партию").click()
    mover = friend if game["turn"] == game["seat"] else author
    mover.await_turn()
    assert eventually(lambda: mover.snapshot()["ms_left"]) > 60_000


def test_a_personal_link_carries_a_guests_games_to_another_device(new_page):
    phone, tablet = Player(new_page(phone=True)).start("bulls"), new_page()
    phone.page.goto("/settings/link")
    phone.button("Показать мою ссылку").click()
    tablet.goto(phone.page.input_value("#link"))
    tablet.get_by_role("button", name="Открыть мои партии").click()
    expect(tablet.locator(f"a[href='/games/{phone.game['id']}']")).to_be_visible()


def test_times_are_the_readers_own(new_page, site):
    player = Player(new_page(timezone_id="Asia/Kamchatka")).start("bulls")
    site.sql("UPDATE play_game SET started_at = '2020-05-01 01:30' WHERE id = ?", player.game["id"])
    player.page.goto(f"/players/{player.call('GET', '/me')['name']}")
    expect(player.page.locator("time").first).to_have_text(re.compile("1 мая 2020.*13:30"))
