"""What has been sent to the in-memory broker, which no worker reads in tests."""

from games.core import queueing
from wordgames import celery


def take_tasks(queue):
    """Empties the queue, and returns each task's name and arguments."""
    queueing._courier.submit(list).result()
    tasks = []
    with celery.app.pool.acquire(block=True) as broker:
        broker.default_channel.queue_declare(queue)
        while message := broker.default_channel.basic_get(queue, no_ack=True):
            tasks.append((message.headers["task"], message.decode()[0]))
    return tasks
