"""Games read only `Revision`, `Decision` and `Meaning`. The other tables serve the editors."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.dictionary.shapes import LONGEST_WORD


class ListName(models.TextChoices):
    NOUNS = "nouns", pgettext_lazy("word list", "Nouns")
    GUESSES = "guesses", pgettext_lazy("word list", "Guesses")
    SECRETS = "secrets", pgettext_lazy("word list", "Secrets")


class Revision(models.Model):
    """One row, which every writer of decisions locks and every process polls."""

    stamp = models.UUIDField(null=True, help_text="New with each change to the decisions.")
    build = models.CharField(max_length=64, help_text="The build that the table of words shows.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.stamp)


class Decision(models.Model):
    """An editor's standing decision on a word, which overrules the build."""

    word = models.CharField(max_length=LONGEST_WORD)
    spelling = models.CharField(max_length=LONGEST_WORD)
    list_name = models.CharField(max_length=8, choices=ListName)
    allowed = models.BooleanField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint("word", "list_name", name="one_decision_a_list")]

    def __str__(self) -> str:
        return self.spelling


class Word(models.Model):
    """The lists in force as a table to search and filter, derived from the build and decisions."""

    class Source(models.TextChoices):
        TAGS = "tags", "OpenCorpora"
        WIKTIONARY = "wiktionary", _("Wiktionary")
        CORRECTIONS = "corrections", _("The project's corrections")
        EDITORS = "editors", _("Editors")

    word = models.CharField(_("word"), max_length=LONGEST_WORD, primary_key=True)
    spelling = models.CharField(max_length=LONGEST_WORD)
    noun = models.BooleanField(pgettext_lazy("word list", "noun"))
    guess = models.BooleanField(pgettext_lazy("word list", "guess"))
    secret = models.BooleanField(pgettext_lazy("word list", "secret"))
    source = models.CharField(_("source"), max_length=12, choices=Source)
    frequency = models.FloatField(_("uses per million"), default=0, db_index=True)

    class Meta:
        verbose_name = pgettext_lazy("dictionary entry", "word")
        verbose_name_plural = pgettext_lazy("dictionary entry", "words")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.spelling


class Meaning(models.Model):
    """An editor's line on what a word means, which overrules the shipped one. It may be empty."""

    LONGEST = 160

    word = models.CharField(max_length=LONGEST_WORD, primary_key=True)
    text = models.CharField(max_length=LONGEST, blank=True)
    editor_name = models.CharField(max_length=150, help_text="Outlives the account.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.word


class Change(models.Model):
    """One act of an editor, on one word or many, which is undone as a whole."""

    class Origin(models.TextChoices):
        ADMIN = "admin", _("Direct edit")
        REPORT = "report", _("Accepted report")
        IMPORT = "import", _("Import of a file")
        UNDO = "undo", pgettext_lazy("kind of change", "Undoing")

    made_at = models.DateTimeField(_("when"), default=timezone.now)
    editor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    editor_name = models.CharField(
        max_length=150, help_text="Outlives the account. Empty for the command line."
    )
    origin = models.CharField(pgettext_lazy("kind of change", "how"), max_length=8, choices=Origin)
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    size = models.PositiveIntegerField()

    class Meta:
        verbose_name = pgettext_lazy("of the dictionary", "change")
        verbose_name_plural = pgettext_lazy("of the dictionary", "changes")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"№\xa0{self.pk}"

    @property
    def author(self) -> str:
        return self.editor_name or gettext("command line")


class Edit(models.Model):
    """What a change did to one decision."""

    STATES = [
        (True, pgettext_lazy("a word", "allowed")),
        (False, pgettext_lazy("a word", "banned")),
        (None, _("no decision")),
    ]

    change = models.ForeignKey(Change, models.CASCADE, related_name="edits")
    word = models.CharField(max_length=LONGEST_WORD, db_index=True)
    spelling = models.CharField(max_length=LONGEST_WORD)
    list_name = models.CharField(max_length=8, choices=ListName)
    before = models.BooleanField(null=True, choices=STATES)
    after = models.BooleanField(null=True, choices=STATES)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.spelling


class Report(models.Model):
    """Everyone's reports that say the same of one word."""

    class Verdict(models.TextChoices):
        GOOD = "good", _("Should be allowed")
        BAD = "bad", _("Should be banned")

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("report", "Waiting")
        ACCEPTED = "accepted", pgettext_lazy("report", "Accepted")
        REJECTED = "rejected", pgettext_lazy("report", "Rejected")

    word = models.CharField(_("word"), max_length=LONGEST_WORD)
    spelling = models.CharField(max_length=LONGEST_WORD)
    list_name = models.CharField(_("list"), max_length=8, choices=ListName)
    verdict = models.CharField(_("players say"), max_length=4, choices=Verdict)
    count = models.PositiveIntegerField(pgettext_lazy("who reported a word", "people"), default=0)
    reporters = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="word_reports")
    reported_at = models.DateTimeField(_("last reported"), default=timezone.now)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.CharField(max_length=150, default="")
    change = models.ForeignKey(Change, models.SET_NULL, null=True, related_name="reports")

    class Meta:
        verbose_name = pgettext_lazy("of a word", "report")
        verbose_name_plural = pgettext_lazy("of a word", "reports")
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint("word", "list_name", "verdict", name="one_report_a_verdict")
        ]

    def __str__(self) -> str:
        return self.spelling


class RefusedWord(models.Model):
    """How often games have refused a word."""

    word = models.CharField(_("word"), max_length=LONGEST_WORD)
    list_name = models.CharField(_("list"), max_length=8, choices=ListName)
    count = models.PositiveIntegerField(_("times refused"), default=1)
    refused_at = models.DateTimeField(_("last refused"), default=timezone.now)

    class Meta:
        verbose_name = _("refused word")
        verbose_name_plural = _("refused words")
        default_permissions = ("view",)
        constraints = [models.UniqueConstraint("word", "list_name", name="one_tally_a_list")]

    def __str__(self) -> str:
        return self.word


class Upload(models.Model):
    """A file that waits between its preview and its import."""

    editor = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    uploaded_at = models.DateTimeField(default=timezone.now)
    content = models.BinaryField()
    list_name = models.CharField(max_length=8, choices=ListName)
    allowed = models.BooleanField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)
