from django.utils.translation import gettext_lazy as _

from games.play.models import Deal


class Fairness(Deal):
    """Gives the page on the deal a place in the admin. It has no table."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("fairness of the deal")
        default_permissions = ()
