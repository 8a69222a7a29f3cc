"""Something to tell the user, kept as a kind and its values until a face puts it into words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Concatenate, Generic, ParamSpec

from .names import KEYWORDS, Names

Values = ParamSpec("Values")


class Sentence(Generic[Values]):
    """Decorates a function from a face's `Names`, and some values, to words.

    Called with just the values, it returns a `Finding` and words nothing. The function's name is the kind.
    """

    def __init__(self, words: Callable[Concatenate[Names, Values], str]) -> None:
        self.words: Callable[..., str] = words
        self.kind = words.__name__.replace("_", "-")
        self.__module__ = words.__module__
        self._parameters = words.__code__.co_varnames[1 : words.__code__.co_argcount]

    def __call__(self, *values: Values.args, **named: Values.kwargs) -> Finding:
        return Finding(self, dict(zip(self._parameters, values, strict=False), **named))

    def __reduce__(self) -> str:
        """Pickled and copied by name, as a function is."""
        return self.words.__name__


@dataclass(frozen=True)
class Finding:
    sentence: Sentence[...]
    values: Mapping[str, Any] = field(hash=False)

    @property
    def kind(self) -> str:
        return self.sentence.kind

    def text(self, names: Names = KEYWORDS) -> str:
        return self.sentence.words(names, **self.values)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Finding({self.kind!r}, {self.values!r})"

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "text": self.text(), "values": _flat(self.values)}


def _flat(values: Mapping[str, Any]) -> dict[str, Any]:
    """A term that goes by its own name, such as `size: Size`, is spread among the other values."""
    flat: dict[str, Any] = {}
    for name, value in values.items():
        is_term = hasattr(value, "_asdict") and type(value).__name__.lower() == name
        flat |= _plain(value) if is_term else {name: _plain(value)}
    return flat


def _plain(value: Any) -> Any:
    """As JSON data."""
    if isinstance(value, Finding):
        return {"kind": value.kind, "values": _flat(value.values)}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value.item() if hasattr(value, "dtype") else value


@Sentence
def verbatim(names: Names, text: str) -> str:
    """Words from elsewhere, such as a note that a plan file stored."""
    return text
