"""What programs rely on. Lines are only ever added to interface.txt, never changed or removed."""

import dataclasses
import inspect
from collections import ChainMap
from pathlib import Path

from typer.main import get_command

import bywhom
from bywhom.archive import JobOptions
from bywhom.cli import app
from bywhom.filters import StatementFilters
from bywhom.learn.rules.ripper import RipperClassifier
from bywhom.web import create_app


def parameters(name, function):
    yield f"call {name}"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = f" at {place}" if each.kind is each.POSITIONAL_OR_KEYWORD else ""
        default = "" if each.default is each.empty else f" = {each.default!r}"
        if each.name != "self":
            yield f"call {name} {each.name}{where}{default}"


def library():
    for name in bywhom.__all__:
        thing = getattr(bywhom, name)
        if inspect.isfunction(thing) or thing in (bywhom.Archive, bywhom.ReadOptions):
            yield from parameters(name, thing)
        elif dataclasses.is_dataclass(thing):
            yield from (f"field {name}.{field.name}" for field in dataclasses.fields(thing))
        else:
            yield f"class {name}"
    for owner in (bywhom.Archive, bywhom.Listing, bywhom.Account, bywhom.Span):
        ours = [vars(base) for base in owner.__mro__ if base.__module__.startswith("bywhom")]
        for name, member in ChainMap(*ours).items():
            if not name.startswith("_") and inspect.isfunction(member):
                yield from parameters(f"{owner.__name__}.{name}", member)
            elif not name.startswith("_"):
                yield f"field {owner.__name__}.{name}"
    attributes = vars(bywhom.Listing(bywhom.Person, []))
    yield from (f"field Listing.{name}" for name in attributes if not name.startswith("_"))
    yield from parameters("RipperClassifier", RipperClassifier)
    yield from (f"job option {name}" for name in JobOptions.__annotations__)
    yield from (f"filter {name}" for name in StatementFilters.__annotations__)


def commands():
    for name, command in get_command(app).commands.items():
        for place, each in enumerate(command.params):
            is_argument = each.param_type_name == "argument"
            for flag in [f"{each.name} at {place}"] if is_argument else each.opts:
                yield f"command {name} {flag}{' required' * each.required}"


def routes(archive):
    for rule in create_app(archive).url_map.iter_rules():
        yield from (f"route {method} {rule.rule}" for method in rule.methods & {"GET", "POST"})


def test_the_public_interface_is_the_promised_one(demo):
    promised = set(Path(__file__).with_name("interface.txt").read_text("utf-8").splitlines())
    present = {*library(), *commands(), *routes(demo)}
    assert sorted(promised - present) == [], "this breaks programs written against a release"
    assert sorted(present - promised) == [], "if these are meant to last, add them to interface.txt"
