"""Moderation of players."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from allauth.account.admin import EmailAddressAdmin
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.adapter import clean_name
from accounts.models import User
from accounts.names import name_key
from games.account_management.actions import players
from games.core.admin_pages import OnlyChangesForm, PlainAdmin, pasted
from games.core.origins import shared_origin
from games.dictionary.actions import EDITORS_GROUP
from games.realtime.socket import dismiss_player

ABOUT = ["username", "password", "email", "is_guest", "date_joined", "last_login", "games"]
POWERS = ["groups", "is_staff", "is_superuser"]
_MOST_TERMS = 5


def _group_name(group: Group) -> str:
    return str(_("Dictionary editors")) if group.name == EDITORS_GROUP else group.name


class GroupFilter(admin.RelatedFieldListFilter):
    def field_choices(self, *args: Any, **kwargs: Any) -> list[tuple[Any, Any]]:
        return [(group.pk, _group_name(group)) for group in Group.objects.order_by("name")]


class PlayerForm(OnlyChangesForm, UserChangeForm):
    class Meta:
        help_texts = {
            "is_active": _(
                "Untick to ban: the player is signed out, resigns their games and leaves the "
                "leaderboards, and their tokens stop."
            ),
            "groups": _("A dictionary editor can open the admin, and sees only the dictionary."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if groups := self.fields.get("groups"):
            groups.label_from_instance = _group_name  # type: ignore[attr-defined]

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        if "username" not in self.changed_data:
            return self.instance.username
        # A guest's name, which nobody could choose, may stay.
        return name if name == self.instance.username else clean_name(name, owner=self.instance)


@admin.register(User)
class PlayerAdmin(PlainAdmin, UserAdmin):
    form = PlayerForm
    list_display = ["username", "email", "is_active", "is_guest", "is_bot", "date_joined"]
    list_filter = ["is_active", "is_guest", "is_bot", "is_staff", ("groups", GroupFilter)]
    ordering = ["-pk"]
    show_full_result_count = False
    search_fields = ["name_key"]
    search_help_text = _("Part of a name or of an e-mail address, in any letter case.")
    filter_horizontal = ["groups"]
    actions = ["ban", "unban"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_deleted=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        for term in pasted(search_term, "players").split()[:_MOST_TERMS]:
            found = Q(name_key__contains=name_key(term)) | Q(email__icontains=term)
            queryset = queryset.filter(found)
        return queryset, False

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        about = [*ABOUT]
        if obj and self._can_reset(request, obj):
            about.insert(about.index("password") + 1, "forgotten_password")
        fieldsets = [
            (None, {"fields": about}),
            (_("Moderation"), {"fields": ["is_active", "is_bot"]}),
        ]
        if _is_superuser(request) and obj and not obj.is_guest:
            fieldsets.append((_("Permissions"), {"fields": POWERS}))
        return fieldsets

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # The address is the player's to change, since allauth confirms it and keeps its own copy.
        fixed = ["email", "is_guest", "date_joined", "last_login", "games", "forgotten_password"]
        return [*fixed, "is_active", "is_staff", "is_superuser"] if obj == request.user else fixed

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def add_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        raise PermissionDenied

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # Opponents' games and ratings need the row.

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # A moderator who could set an admin's password would be an admin.
        outranked = obj and (obj.is_staff or obj.is_superuser) and not _is_superuser(request)
        return super().has_change_permission(request, obj) and not outranked

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        changed = set(form.changed_data)
        # First, because a ban has to lock the player's games before the player.
        if "is_active" in changed:
            (players.unban if obj.is_active else players.ban)(obj)
        if "is_bot" in changed:
            players.mark_as_bot(obj, obj.is_bot)
        if "groups" in changed and obj != request.user:
            groups = form.cleaned_data["groups"]
            if groups.filter(name=EDITORS_GROUP).exists():
                obj.is_staff = True
            elif not groups and not obj.is_superuser and "is_staff" not in changed:
                obj.is_staff = False
        columns = form.altered_columns()
        obj.save(update_fields=[*columns, "name_key"] if "username" in columns else columns)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        response = super().user_change_password(request, id, form_url)
        if request.method == "POST" and response.status_code == 302:
            dismiss_player(int(id))
        return response

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reset_link)
        return [path("<id>/reset-link/", view, name="accounts_reset_link"), *super().get_urls()]

    def reset_link(self, request: HttpRequest, id: str) -> HttpResponse:
        """The link is in this answer alone: a message would carry it in a cookie."""
        user = self.get_object(request, id)
        if not (user and self._can_reset(request, user)):
            raise PermissionDenied
        context = {"title": _("A link to reset the password"), "original": user}
        if request.method == "POST":
            key = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
            page = reverse("account_reset_password_from_key", args=key)
            context["link"] = shared_origin(request) + page
            self.log_change(request, user, gettext("Made a link to reset the password."))
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/accounts/reset_link.html", context)

    def _can_reset(self, request: HttpRequest, user: User) -> bool:
        return not user.is_guest and self.has_change_permission(request, user)

    @admin.display(description=_("forgotten password"))
    def forgotten_password(self, user: User) -> str:
        url = reverse("admin:accounts_reset_link", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("A link to reset the password"))

    @admin.display(description=_("games"))
    def games(self, user: User) -> str:
        return format_html(
            '<a href="{}?{}">{}</a> · <a href="{}">{}</a>',
            reverse("admin:play_game_changelist"),
            urlencode({"q": user.username}),
            _("Game history"),
            reverse("profile", args=[user.username]),
            _("Profile"),
        )

    @admin.action(description=_("Ban the selected players"), permissions=["change"])
    def ban(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        self._moderate(request, chosen.filter(is_active=True), players.ban, _("Banned: %(name)s"))

    @admin.action(description=_("Lift the ban on the selected players"), permissions=["change"])
    def unban(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        done = _("No longer banned: %(name)s")
        self._moderate(request, chosen.filter(is_active=False), players.unban, done)

    def _moderate(
        self, request: HttpRequest, chosen: QuerySet[User], act: Callable[[User], None], done: Any
    ) -> None:
        if not chosen:
            self.message_user(request, _("That has been done already."), messages.INFO)
        for user in chosen:
            if user == request.user or not self.has_change_permission(request, user):
                refusal = _("You can't do that to %(name)s.") % {"name": user.name}
                self.message_user(request, refusal, messages.ERROR)
                continue
            act(user)
            self.log_change(request, user, [{"changed": {"fields": ["Active"]}}])
            self.message_user(request, done % {"name": user.name})


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


admin.site.unregister([Group, EmailAddress])


@admin.register(Group)
class GroupAdmin(PlainAdmin, auth_admin.GroupAdmin):
    pass


@admin.register(EmailAddress)
class AddressAdmin(PlainAdmin, EmailAddressAdmin):
    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["user"] if obj else []

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        # allauth lets whoever may look confirm an address, which then resets a password.
        return super().get_actions(request) if self.has_change_permission(request) else {}
