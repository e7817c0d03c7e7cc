"""The editors' pages. None of them knows anything of games, so none can give a secret away."""

from django.contrib import admin

from games.dictionary.admin.changes import ChangeAdmin
from games.dictionary.admin.queues import RefusedWordAdmin, ReportAdmin
from games.dictionary.admin.words import WordAdmin
from games.dictionary.models import Change, RefusedWord, Report, Word

admin.site.register(Word, WordAdmin)
admin.site.register(Report, ReportAdmin)
admin.site.register(RefusedWord, RefusedWordAdmin)
admin.site.register(Change, ChangeAdmin)
