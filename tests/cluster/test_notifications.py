from tests.support.games import PASS
from tests.support.outbound import HANG, PushService
from tests.support.programs import eventually


def test_a_worker_killed_while_both_services_hang_loses_nothing_and_repeats_nothing(
    cluster, pair, authority, mailbox
):
    mover, away = pair
    cluster.sql(
        'INSERT INTO account_emailaddress (email, verified, "primary", user_id)'
        " SELECT 'away@example.org', true, true, id FROM accounts_user WHERE username = %s",
        away.get("/me")["name"],
    )
    with PushService(authority) as service, away.socket("/ws/notices") as bell:
        phone, mails = service.browser(), mailbox.calls
        phone.answer = mailbox.answer = HANG
        away.http.put("/push/subscriptions", json=phone.subscription).raise_for_status()
        preferences = {"mail": ["your_turn"], "quiet_hours": False}
        away.http.put("/notifications/settings", json=preferences).raise_for_status()
        bell.until(type="counts")

        mover.move(mover.invite(away, kind="slovoboy", seat=0, turn_seconds=86_400), PASS)
        assert bell.until(type="notification")["kind"] == "your_turn"
        eventually(lambda: phone.calls and mailbox.calls > mails)
        assert mover.move(mover.invite(away, kind="slovoboy", seat=0), PASS)["ply"] == 1

        cluster.workers["slow"].kill()
        phone.answer, mailbox.answer = 201, "250 OK"
        # As if the dead worker's leases had run out.
        cluster.sql("UPDATE notifications_push SET due_at = now()")
        cluster.sql("UPDATE notifications_deliverysettings SET mail_after = now()")
        cluster.start()
        left = "SELECT 1 FROM notifications_push UNION SELECT 1 FROM notifications_notification"
        eventually(lambda: not cluster.sql(f"{left} WHERE mail_at IS NOT NULL"))
        assert [push["kind"] for push in phone.pushes] == ["your_turn"]
        assert [each["To"] for each in mailbox.messages].count("away@example.org") == 1
