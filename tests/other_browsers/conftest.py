import pytest

from tests.other_browsers import drivers
from tests.other_browsers.visitor import Visitor


def _browser(name):
    @pytest.fixture(scope="package", name=name)
    def started(site, tmp_path_factory):
        folder = tmp_path_factory.mktemp(name)
        with getattr(drivers, name)(folder) as driver:
            yield Visitor(driver, site, folder)

    return started


firefox, webkit = _browser("firefox"), _browser("webkit")


def _visit(visitor):
    yield visitor.arrive()
    assert visitor.take_error() is None


@pytest.fixture(params=["firefox", "webkit"])
def visitor(request):
    """A newcomer, in each browser in turn. An uncaught error in a page fails the test."""
    yield from _visit(request.getfixturevalue(request.param))


@pytest.fixture
def friend(request, visitor):
    """A newcomer in the other browser."""
    both = [request.getfixturevalue(name) for name in ("firefox", "webkit")]
    yield from _visit(next(each for each in both if each is not visitor))
