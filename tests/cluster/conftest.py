import pytest

from tests.support.bots import Tables
from tests.support.cluster import Cluster
from tests.support.outbound import MailServer

# Long enough that no bot runs out of time on a loaded machine.
TURN_SECONDS = 20


@pytest.fixture(scope="package")
def mailbox(authority):
    with MailServer(authority) as running:
        yield running


@pytest.fixture(scope="package")
def _cluster(tmp_path_factory, authority, mailbox):
    variables = {
        "WORDGAMES_TURN_SECONDS": str(TURN_SECONDS),
        "WORDGAMES_PUSH_HOSTS": "127.0.0.1",
        "EMAIL_URL": mailbox.url,
    }
    with Cluster(tmp_path_factory.mktemp("cluster"), env=authority.env, **variables) as running:
        yield running


@pytest.fixture
def cluster(_cluster):
    """Whole and healthy, whatever the last test did to it."""
    _cluster.start()
    return _cluster


@pytest.fixture
def pair(cluster):
    """Two registered players at different Daphnes."""
    return cluster.member(0), cluster.member(1)


@pytest.fixture
def tables(cluster, lists):
    """Games in full swing."""
    with Tables(cluster.urls, [cluster.member() for _ in range(5)], lists) as running:
        running.wait_for_moves(1)
        yield running
