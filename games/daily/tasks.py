from celery import shared_task

from games.daily import reminders


@shared_task
def remind() -> None:
    reminders.send_due()
