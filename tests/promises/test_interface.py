"""A program written against a release keeps working: nothing that it could use may disappear."""

import ast
import gzip
import inspect
import json
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from games import moved
from tests.promises import surface
from tests.support.site import ROOT

RELEASES = sorted(Path(__file__).parent.glob("release-*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def released(request):
    return json.loads(gzip.decompress((request.param / "surface.json.gz").read_bytes()))


@pytest.fixture
def today(db):
    return surface.surface()


def test_no_route_command_task_refusal_or_setting_has_gone(released, today):
    parts = ["routes", "commands", "tasks", "refusals", "variables", "settings"]
    assert all(released[part] for part in parts)
    assert {part: set(released[part]) - set(today[part]) for part in parts} == {
        part: set() for part in parts
    }


def facts(document):
    """An OpenAPI document as two sets: what it offers, and what it demands of a caller."""
    offered, demanded = set(), set()

    def read(shape, where, *, is_request):
        if "$ref" in shape:
            shape = document["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
        for option in shape.get("anyOf", []):
            read(option, where, is_request=is_request)
        if "items" in shape:
            read(shape["items"], (*where, "[]"), is_request=is_request)
        if isinstance(shape.get("additionalProperties"), dict):
            read(shape["additionalProperties"], (*where, "{}"), is_request=is_request)
        for name, field in shape.get("properties", {}).items():
            read(field, (*where, name), is_request=is_request)
        offered.update((*where, "value", value) for value in shape.get("enum", []))
        if "type" in shape:
            offered.add((*where, "type", shape["type"]))
        if is_request and "default" in shape:
            offered.add((*where, "default", repr(shape["default"])))
        required = {(*where, "always has", name) for name in shape.get("required", [])}
        (demanded if is_request else offered).update(required)

    for path, methods in document["paths"].items():
        for method, call in methods.items():
            for given in call["parameters"]:
                read(given["schema"], (path, method, given["name"]), is_request=True)
                if given["required"]:
                    demanded.add((path, method, given["name"]))
            if call.get("requestBody", {}).get("required"):
                demanded.add((path, method, "body"))
            for name, message in {"body": call.get("requestBody", {}), **call["responses"]}.items():
                offered.update([(path, method, name)] if message else [])
                for content in message.get("content", {}).values():
                    read(content["schema"], (path, method, name), is_request=name == "body")
    return offered, demanded


def test_the_api_offers_all_that_it_did_and_demands_nothing_more(released, today):
    (offered, demanded), (offers, demands) = facts(released["openapi"]), facts(today["openapi"])
    assert ("/api/v1/games/{game_id}", "get", "200", "always has", "ms_left") in offered
    assert offered - offers == set()
    # A new call, or a new optional field, may demand what it likes.
    old_places = {fact[:-2] for fact in offered} | {fact[:2] for fact in offered}
    places = {fact: fact[:-2] if "always has" in fact else fact[:2] for fact in demands - demanded}
    assert [fact for fact, place in places.items() if place in old_places] == []


def test_every_public_function_and_class_imports_from_its_old_place(released):
    for module_name, names in released["python"].items():
        if module_name == "wordgames.asgi":
            continue  # Importing it starts a heartbeat; tests/cluster runs it by this name.
        module = import_module(module_name)
        for name, parameters in names.items():
            if name.endswith(".Meta"):
                continue  # Django takes a model's away.
            found = reduce(getattr, name.split("."), module)
            if parameters:
                in_order, by_name = parameters
                signature = inspect.signature(found, follow_wrapped=True)
                assert list(signature.parameters)[: len(in_order)] == in_order, name
                signature.bind(*in_order, **dict.fromkeys(by_name))


def test_an_old_module_is_the_new_one():
    from accounts.refusals import Refusal

    from games.core import days, refusals
    from games.play import days as old_days

    assert (Refusal, old_days) == (refusals.Refusal, days)
    with pytest.raises(ImportError):
        from games.play.models import nothing  # noqa: F401


def test_the_projects_own_code_uses_only_the_new_places():
    old = {*moved.MODULES, *(f"{at}.{name}" for at in moved.NAMES for name in moved.NAMES[at])}
    used = set()
    for folder in (*surface.PACKAGES, "benchmarks", "tests"):
        for path in set((ROOT / folder).rglob("*.py")) - set(Path(__file__).parent.iterdir()):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.ImportFrom):
                    names = {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
                    used |= {(path.name, name) for name in names & old}
    assert used == set()
