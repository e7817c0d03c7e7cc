"""All that a program may rely on, as plain data. To record a release, run this in its checkout:
`DJANGO_SETTINGS_MODULE=wordgames.settings PYTHONPATH=. python PATH/surface.py FOLDER`."""

import ast
import gzip
import json
import re
import sys
from pathlib import Path

PACKAGES = ("accounts", "games", "wordgames")
LISTS = ("routes", "commands", "tasks", "refusals", "variables")


def routes():
    from django.urls import get_resolver
    from django.utils.regex_helper import normalize

    def walk(patterns, prefix):
        for entry in patterns:
            route = prefix + normalize(entry.pattern.regex.pattern)[0][0]
            if hasattr(entry, "url_patterns"):
                yield from walk(entry.url_patterns, route)
            else:
                yield route

    return sorted(set(walk(get_resolver().url_patterns, "/")))


def commands():
    """Each of the project's commands and their subcommands, alone and with each flag."""
    from django.core.management import get_commands, load_command_class

    def walk(parser, prefix):
        yield prefix
        for action in parser._actions:  # argparse has no public way to list them.
            yield from (f"{prefix} {flag}" for flag in action.option_strings)
            if isinstance(action.choices, dict):
                for name, inner in action.choices.items():
                    yield from walk(inner, f"{prefix} {name}")

    found = []
    for name, app in get_commands().items():
        if app.startswith(PACKAGES):
            found += walk(load_command_class(app, name).create_parser("wordgames", name), name)
    return sorted(found)


def tasks():
    from wordgames import celery

    celery.app.loader.import_default_modules()
    return sorted(
        [*celery.QUEUES, *(name for name in celery.app.tasks if name.startswith("games"))]
    )


def surface():
    from django.test import Client

    import wordgames
    from games.core.refusals import STATUSES

    source = "".join(path.read_text() for path in Path(wordgames.__file__).parent.rglob("*.py"))
    return {
        "routes": routes(),
        "commands": commands(),
        "tasks": tasks(),
        "refusals": sorted(f"{code} {status}" for code, status in STATUSES.items()),
        "variables": sorted(set(re.findall(r'\(\s*"([A-Z]+_[A-Z_]+)"', source))),
        "openapi": Client(SERVER_NAME="localhost").get("/api/v1/openapi.json").json(),
    }


def python_names(root):
    """By module of `games.rules`: its public functions, classes and methods, with parameters."""

    def is_function(node):
        return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)

    def fields(node):
        """Those of a dataclass or a named tuple are its parameters."""
        if re.search("dataclass|NamedTuple", ast.unparse([*node.decorator_list, *node.bases])):
            return [[each.target.id for each in node.body if isinstance(each, ast.AnnAssign)], []]
        return None

    def defined(body, prefix=""):
        for node in body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                yield prefix + node.name, fields(node)
                yield from defined(node.body, f"{prefix}{node.name}.")
            elif is_function(node) and (node.name == "__init__" or not node.name.startswith("_")):
                given = node.args
                names = [[arg.arg for arg in part] for part in (given.args, given.kwonlyargs)]
                yield prefix + node.name, None if node.decorator_list and prefix else names

    found = {}
    for path in sorted((root / "games" / "rules").rglob("*.py")):
        module = ".".join(path.relative_to(root).with_suffix("").parts)
        found[module.removesuffix(".__init__")] = dict(defined(ast.parse(path.read_text()).body))
    return found


def manual(root):
    return "\n".join(path.read_text() for path in sorted((root / "docs").glob("*.md")))


def is_shown(part, entry, text):
    """Whether the manual's text has this entry of one of the lists."""

    def has(pattern):
        return bool(re.search(rf"(?<![\w-]){pattern}(?![\w-])", text))

    if part == "routes":  # The API's own are in the OpenAPI document.
        pattern = r"[^/`\s]+".join(map(re.escape, re.split(r"%\(\w+\)s", entry)))
        return entry.startswith("/api/") or has(rf"(`|GET |URL){pattern}`")
    if part == "commands":
        command, dashes, flag = entry.partition(" -")
        return has(rf"(`|wordgames ){command}") and (not dashes or has(f"-{flag}"))
    if part == "refusals":
        code, status = entry.split()
        return has(rf"{status}\b.*`{code}`")
    return has(f"`{re.sub(r'^games[.]|tasks[.]', '', entry)}`")


def documented(root):
    """The surface without what the manual doesn't show, such as where forms are posted."""
    found, text = surface(), manual(root)
    shown = {part: [each for each in found[part] if is_shown(part, each, text)] for part in LISTS}
    return found | shown | {"python": python_names(root)}


if __name__ == "__main__":
    import django

    django.setup()
    recorded = json.dumps(documented(Path.cwd()), ensure_ascii=False).encode()
    (Path(sys.argv[1]) / "surface.json.gz").write_bytes(gzip.compress(recorded, mtime=0))
