import pytest

from accounts.models import User


@pytest.fixture
def owner(client, db):
    """A browser in which the site's owner is signed in."""
    client.force_login(User.objects.create_superuser("Хозяйка"))
    return client
