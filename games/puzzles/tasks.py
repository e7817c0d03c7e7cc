from celery import shared_task

from games.puzzles import stock
from games.thinking import jobs


@shared_task
def tend() -> None:
    jobs.later("stock", "puzzles", "puzzles", stock.tend)
