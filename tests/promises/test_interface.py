"""A program written against a release keeps working: nothing that it could use may disappear."""

import inspect
import json
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module

import pytest

from tests.promises import surface
from tests.promises.released import RELEASES
from tests.support.site import ROOT


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def released(request):
    return json.loads(request.param.read("surface.json"))


@pytest.fixture
def today(db):
    return surface.surface()


@pytest.mark.parametrize("part", surface.LISTS)
def test_nothing_has_gone(released, today, part):
    def bare(entries):
        """What a route calls its parameters is the code's own business."""
        return {re.sub(r"%\(\w+\)s", "*", entry) for entry in entries}

    assert released[part]
    assert bare(released[part]) - bare(today[part]) == set()


@pytest.mark.parametrize("part", surface.LISTS)
def test_the_manual_shows_all_that_is_promised(released, part):
    manual = surface.manual(ROOT)
    assert [each for each in released[part] if not surface.is_shown(part, each, manual)] == []


def test_the_manual_shows_every_command_task_and_refusal(today):
    commands = [each for each in today["commands"] if " -" not in each]
    lists = {"commands": commands, "tasks": today["tasks"], "refusals": today["refusals"]}
    manual = surface.manual(ROOT)
    for part, entries in lists.items():
        assert [each for each in entries if not surface.is_shown(part, each, manual)] == []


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


def test_the_public_names_of_the_rules_stay(released):
    assert released["python"]["games.rules.slovoboy"]
    for module_name, names in released["python"].items():
        module = import_module(module_name)
        for name, parameters in names.items():
            found = reduce(getattr, name.split("."), module)
            if parameters:
                in_order, by_name = parameters
                signature = inspect.signature(found, follow_wrapped=True)
                assert list(signature.parameters)[: len(in_order)] == in_order, name
                signature.bind(*in_order, **dict.fromkeys(by_name))


def test_the_entry_points_keep_their_names():
    """In a process of its own, because importing the application starts a heartbeat."""
    code = (
        "import wordgames.settings, wordgames.celery, wordgames.asgi;"
        "print(bool(wordgames.settings.DATABASES), callable(wordgames.asgi.application),"
        " type(wordgames.celery.app).__name__)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert printed.split() == ["True", "True", "Celery"]
