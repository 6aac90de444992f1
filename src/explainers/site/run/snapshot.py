"""Copy a script's values into plain JSON, so that prose can change without running it again."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from explainers.site.blocks.kinds import Block

HIDDEN_KEY = "__hidden__"
_DEEPEST = 5
_LONGEST = 2000


def snapshot(value: Any, is_own: Callable[[type], bool], depth: int = 0) -> object:
    """Follow keys, positions, attributes and properties down to numbers, text and blocks.

    Only classes that pass `is_own` are opened: a library's object can be vast or endless.
    """
    if isinstance(value, Block):
        return value.record
    if hasattr(value, "tolist"):
        value = value.tolist() if getattr(value, "size", 0) <= _LONGEST else range(value.size)
    if value is None or isinstance(value, str | int | float):
        return value
    if depth == _DEEPEST:
        return _hidden(f"lies more than {_DEEPEST} names deep")

    def inner(member: object) -> object:
        return snapshot(member, is_own, depth + 1)

    if hasattr(value, "_asdict") and not is_own(type(value)):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): inner(member) for key, member in value.items()}
    if isinstance(value, list | tuple | range) and not hasattr(value, "_asdict"):
        if len(value) > _LONGEST:
            return _hidden(f"has more than {_LONGEST} members; pick from it in the script")
        return [inner(member) for member in value]
    if not is_own(type(value)):
        return _hidden(f"is a {type(value).__name__}; pick the numbers out of it in the script")
    return {name: inner(_read(value, name)) for name in _attribute_names(value)}


def _attribute_names(value: object) -> list[str]:
    def holds_data(name: str) -> bool:
        declared = getattr(type(value), name, None)
        return isinstance(declared, property | cached_property) or not callable(declared)

    return [name for name in dir(value) if not name.startswith("_") and holds_data(name)]


def _read(value: object, name: str) -> object:
    try:
        return getattr(value, name)
    except Exception as error:  # It is a fault only if a page asks for this property.
        return _hidden(f"raised {type(error).__name__}: {error}")


def _hidden(reason: str) -> dict[str, str]:
    return {HIDDEN_KEY: reason}
