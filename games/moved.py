"""Where released modules and names live now, so that imports from their old places keep working.

The project's own code uses only the new places. An old module is the very same object as the new
one, so patching either patches both.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

MODULES = {
    "accounts.context": "accounts.web.context",
    "accounts.limits": "games.core.limits",
    "accounts.middleware": "accounts.web.middleware",
    "accounts.payloads": "games.core.payloads",
    "accounts.refusals": "games.core.refusals",
    "accounts.urls": "accounts.web.urls",
    "accounts.views": "accounts.web.views",
    "games.api.identity": "games.api.people.identity",
    "games.api.leaderboards": "games.api.people.leaderboards",
    "games.api.players": "games.api.people.players",
    "games.dictionary.build": "games.dictionary.building.builder",
    "games.dictionary.built": "games.dictionary.building.output",
    "games.dictionary.compose": "games.dictionary.building.correcting",
    "games.dictionary.lists": "games.dictionary.overruling",
    "games.dictionary.survey": "games.dictionary.building.from_tags",
    "games.engines.slovoboy.lexicon": "games.engines.slovoboy.board_words",
    "games.lobby.rounds": "games.lobby.polling",
    "games.membership.actions.holding": "games.membership.actions.locking",
    "games.membership.demo": "games.demo",
    "games.membership.demo.ledger": "games.demo.ledger",
    "games.membership.demo.pool": "games.demo.pool",
    "games.membership.demo.rows": "games.demo.bulk_insert",
    "games.membership.demo.site": "games.demo.site",
    "games.membership.management": "games.demo.management",
    "games.membership.management.commands": "games.demo.management.commands",
    "games.membership.management.commands.demo": "games.demo.management.commands.demo",
    "games.play.announcing": "games.play.live.announcing",
    "games.play.daily": "games.play.bulls.daily",
    "games.play.days": "games.core.days",
    "games.play.guessing": "games.play.bulls.solver",
    "games.play.levels": "games.play.kinds.levels",
    "games.play.live.bus": "games.realtime.bus",
    "games.play.live.garbage": "games.realtime.garbage",
    "games.play.live.handshake": "games.realtime.handshake",
    "games.play.live.relay": "games.realtime.relay",
    "games.play.live.socket": "games.realtime.socket",
    "games.play.live.threads": "games.realtime.threads",
    "games.play.match": "games.play.storage.match",
    "games.play.notebooks": "games.play.bulls.notebooks",
    "games.play.refusals": "games.play.kinds.refusals",
    "games.play.requests": "games.play.live.requests",
    "games.play.reviews": "games.play.analysis.reviews",
    "games.play.rows": "games.play.storage.fast_read",
    "games.play.setups": "games.play.kinds.setups",
    "games.play.snapshots": "games.play.live.snapshots",
    "games.play.stock": "games.play.storage.stock",
    "games.play.urls": "games.play.pages.urls",
    "games.play.views": "games.play.pages.views",
    "wordgames.cache": "wordgames.web.cache",
    "wordgames.gateway": "wordgames.web.gateway",
    "wordgames.health": "wordgames.ops.health",
    "wordgames.logs": "wordgames.ops.logs",
    "wordgames.metrics": "wordgames.ops.metrics",
    "wordgames.middleware": "wordgames.web.middleware",
    "wordgames.moving": "wordgames.ops.sqlite_to_postgres",
    "wordgames.one_process": "wordgames.ops.one_process",
    "wordgames.open_files": "wordgames.ops.open_files",
    "wordgames.outages": "wordgames.web.error_pages",
    "wordgames.pages": "wordgames.site.urls",
    "wordgames.site.app": "wordgames.site.web_app",
    "wordgames.storage": "wordgames.web.storage",
}

# By the module that had them, under its present name. A bare name is in the same module.
NAMES = {
    "accounts.forms": {"cleaned": "games.core.forms.cleaned"},
    "games.dictionary.overruling": {"Standing": "Listing"},
    "games.dictionary.wordfiles.table": {
        "Layout": "games.dictionary.wordfiles.layout.Layout",
        "find_layout": "games.dictionary.wordfiles.layout.find_layout",
    },
    "games.engines.slovoboy.board_words": {"Lexicon": "BoardWords"},
    "games.engines.slovoboy.player": {"Level": "Ability"},
    "games.lobby.actions": {"hold": "keep_listed"},
    "games.membership.actions.locking": {
        "hold": "lock_with_games",
        "seat_in": "games.play.storage.match.seat_in",
    },
    "games.play.kinds.setups": {"Deal": "Dealing"},
    "games.play.live.announcing": {"queue": "games.core.queueing.queue"},
    "games.play.models": {"is_id": "games.core.ids.is_id"},
    "games.play.starting": {"offer_rematch": "games.play.rematches.offer_rematch"},
    "games.play.storage.match": {"lock_players": "accounts.locks.lock_players"},
    "games.play.pages.views": {"origin_of": "games.core.origins.origin_of"},
    "games.realtime.bus": {"game_topic": "games.play.live.announcing.game_topic"},
}


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        def find(name: str) -> object:
            if name not in NAMES[self.name]:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            home, _, new_name = NAMES[self.name][name].rpartition(".")
            return getattr(import_module(home or self.name), new_name)

        vars(module)["__getattr__"] = find
        super().exec_module(module)


class Finder:
    """Goes first in `sys.meta_path`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Alias())
        spec = PathFinder.find_spec(name, path) if name in NAMES else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec
