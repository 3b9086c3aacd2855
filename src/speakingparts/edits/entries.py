"""Edits to and from the entries of their file, which people also type."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from rapidfuzz.distance import OSA

from speakingparts.model.anchors import Scope, Text
from speakingparts.model.edits import KINDS, Edit, Edits

T = TypeVar("T")
# A file's JSON as it is, with whatever a person or a later release has added.
Content = dict[str, Any]
_LETTERS_OF_A_DIGEST = 8
# How a key of `works` ends. The name before it is for people.
_TAG = re.compile(rf" #[0-9a-f]{{{_LETTERS_OF_A_DIGEST}}}$")
_CHOICES = ("kind", "gender", "finding")
_KEYS = {"kind", "says", "work", *(one.name for kind in KINDS.values() for one in fields(kind))}
_KEYS_FOR_THE_WORK = ("file", "filename", "file_name", "script", "work_name")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class DamageError(ValueError):
    """Something in the file is not what it should be. The message says what."""


def edits_in(content: Content) -> Edits:
    """Return the edits of a file."""
    scopes, edits = Scopes(content), []
    for where, typed in entries_in(content, "edits"):
        entry = _as_meant(typed, where)
        chosen = {k: v.strip().lower() for k in _CHOICES if isinstance(v := entry.get(k), str)}
        kind = chosen.get("kind", entry.get("kind"))
        if not isinstance(kind, str) or kind not in KINDS:
            raise DamageError(f"{where} has the kind {kind!r}, and not one of {', '.join(KINDS)}")
        values = entry | chosen | {"id": id_of(typed), "scope": scopes.of(entry, where)}
        edits.append(validated(KINDS[kind], values, where))
    return Edits(edits)


def unused_keys(content: Content) -> Iterator[str]:
    """Yield a sentence for each edit that is about every work, but has a key that may name one."""
    for where, typed in entries_in(content, "edits"):
        entry = _as_meant(typed, where)
        if not entry.get("work") and (unused := sorted(entry.keys() - _KEYS)):
            keys = ", ".join(f"`{key}`" for key in unused)
            yield f"{where} has no `work`, so it is about every work. Nothing is made of {keys}."


def entry_of(edit: Edit, content: Content) -> Content:
    """Return an edit's entry, and enter its scope in the file. `says` is only for people."""
    says = f"{edit.description} It holds in {edit.scope}."
    head = {"id": edit.id, "says": says, "kind": edit.kind}
    return head | enter_scope(edit.scope, content) | dumped(edit, without={"id", "scope"})


def entries_in(content: Content, key: str) -> Iterator[tuple[str, Content]]:
    """Yield the entries of one of the file's lists, each after the words that point to it."""
    entries = content.get(key, [])
    if not isinstance(entries, list):
        raise DamageError(f"`{key}` is not a list")
    for number, entry in enumerate(entries, start=1):
        where = f"entry {number} of `{key}`"
        if not isinstance(entry, dict):
            raise DamageError(f"{where} is not an object")
        yield where, entry


def id_of(entry: Content) -> str:
    """Return an entry's id. One that was typed without any is known by what it says."""
    return str(entry.get("id") or _digest(entry))


class Scopes:
    """A file's `works`, to which an entry refers by its `work`."""

    def __init__(self, content: Content) -> None:
        listed = validated(dict[str, Scope], content.get("works", {}), "`works`")
        self._listed = {_tag_of(key) or key: scope for key, scope in listed.items()}

    def of(self, entry: Content, where: str) -> Scope:
        """A `work` that is not listed is a work's name, and none stands for every work."""
        work = validated(str, entry.get("work") or "", f"the `work` of {where}")
        if not work:
            return Scope()
        tag = _tag_of(work)
        if tag and tag not in self._listed:
            raise DamageError(f"{where} is about {work!r}, which `works` lacks")
        return self._listed.get(tag or work) or Scope((Text(work),))


def enter_scope(scope: Scope, content: Content) -> Content:
    """List a scope in the file's `works`, and return the key by which an entry refers to it."""
    if not scope.texts:
        return {}
    described = dumped(scope)
    key = f"{scope.texts[0].name} #{_digest(described)}"
    content.setdefault("works", {}).setdefault(key, described)
    return {"work": key}


def forget_unused_scopes(content: Content) -> None:
    """Drop the entries of `works` to which nothing refers any more, as they quote their texts."""
    lists = (entries for entries in content.values() if isinstance(entries, list))
    values = (
        v for one in lists for entry in one if isinstance(entry, dict) for v in entry.values()
    )
    used = {_tag_of(value) for value in values if isinstance(value, str)}
    for key in [key for key in content.get("works", {}) if _tag_of(key) not in {"", *used}]:
        del content["works"][key]


def validated(of_type: type[T], value: object, where: str) -> T:
    """Return a value of the file as the type that it should have."""
    try:
        return _adapter(of_type).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise DamageError(f"in {where}, {f'`{key}`: ' if key else ''}{first['msg']}") from error


def dumped(value: object, without: set[str] | None = None) -> Content:
    """Return a dataclass as JSON, without the fields that have their defaults."""
    adapter = _adapter(type(value))
    return adapter.dump_python(value, mode="json", exclude_defaults=True, exclude=without)


def _as_meant(typed: Content, where: str) -> Content:
    """Return an entry with our keys as we spell them. Any others are the person's own."""
    entry = dict(typed)
    for key in typed:
        meant = "_".join(key.casefold().split())
        meant = "work" if meant in _KEYS_FOR_THE_WORK else meant
        if meant in _KEYS and meant not in entry:
            entry[meant] = entry.pop(key)
    for key in entry.keys() - _KEYS if "work" not in entry else ():
        if OSA.distance(key.casefold().strip(), "work") == 1:
            raise DamageError(f"{where} has the key `{key}`, which is probably meant to be `work`")
    return entry


def _tag_of(key: str) -> str:
    found = _TAG.search(key)
    return found[0] if found else ""


def _digest(value: Content) -> str:
    data = json.dumps(value, sort_keys=True).encode()
    return hashlib.sha256(data).hexdigest()[:_LETTERS_OF_A_DIGEST]
