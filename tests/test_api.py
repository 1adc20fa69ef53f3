"""Pins the public names and signatures. `python -m tests.test_api` rewrites the list; only add to it."""

import dataclasses
import inspect
from pathlib import Path

import stack5_widget as s5
from stack5_widget import analysis, engine, picture, records, teaching

PINNED = Path(__file__).with_name("public_api.txt")


def call(name, function):
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    return f"{name}{signature.replace(parameters=bare, return_annotation=signature.empty)}"


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("stack5_widget")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return sorted(name for name in names if not name.startswith("_"))


def describe(name, thing, built_by_users):
    if inspect.ismodule(thing):
        for inner in thing.__all__:
            yield from describe(f"{name}.{inner}", getattr(thing, inner), built_by_users)
    elif inspect.isclass(thing):
        plain = name in ("Side", "Stack5Widget", "Outcome") or issubclass(thing, Exception)
        yield call(name, thing) if built_by_users and not plain else name
        for member in members(thing):
            value = getattr(thing, member, None)
            yield (
                call(f"{name}.{member}", value)
                if inspect.isroutine(value) and callable(value)
                else f"{name}.{member}"
            )
    else:
        yield call(name, thing) if inspect.isroutine(thing) else name


def public_api():
    for name in s5.__all__:
        yield from describe(name, getattr(s5, name), built_by_users=True)
    for part in (analysis, engine, picture, records, teaching):
        for name in sorted(set(part.__all__) - set(s5.__all__)):
            yield from describe(f"{part.__name__.split('.')[1]}.{name}", getattr(part, name), False)


def test_the_public_api_is_as_pinned():
    assert list(public_api()) == PINNED.read_text().splitlines()


if __name__ == "__main__":
    PINNED.write_text("\n".join(public_api()) + "\n")
