"""How each face names an input: by its keyword, its flag or its label."""

import shlex
from typing import Any

from .._catalog import FUNCTION_NAMES, INPUTS
from .numbers import label


class Names:
    """Python's keywords, which JSON, plan files and links share."""

    def of(self, name: str) -> str:
        return name

    def lead(self, name: str) -> str:
        """At the start of a sentence."""
        return self.of(name)

    def choice(self, name: str, value: Any) -> str:
        """One of an input's choices, on its own."""
        return repr(value)

    def set_to(self, name: str, value: Any) -> str:
        """An input at one of its choices, as a sentence mentions it."""
        return f"{name}={value}" if isinstance(value, bool) else f"{name} {self.choice(name, value)}"

    def question(self, question: str) -> str:
        return {**FUNCTION_NAMES, "next": "next_batch"}.get(question, question)

    def option(self, name: str, value: Any) -> str:
        """Exactly what to type or choose. A list is for an option that takes several values."""
        return f"{name}={value!r}"


class _Flags(Names):
    def question(self, question: str) -> str:
        return f"planner {question}"

    def of(self, name: str) -> str:
        return flag_of(name)

    def choice(self, name: str, value: Any) -> str:
        return str(value)

    def set_to(self, name: str, value: Any) -> str:
        return self.option(name, value)

    def option(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            return flag_of(name if value else f"no_{name}")
        values = [str(each) for each in (value if isinstance(value, list | tuple) else [value])]
        return " ".join(f"{flag_of(name)} {shlex.quote(each)}" for each in values)


class _Labels(Names):
    def question(self, question: str) -> str:
        """The app has no control for the others, so it names the command."""
        if question in ("next", "compare", "audit", "gate"):
            return "the Decide view"
        return (
            "“Which design costs least?”" if question == "cheapest" else f"“planner {question}” in a terminal"
        )

    def of(self, name: str) -> str:
        return label(name) if name in INPUTS else name.replace("_", " ")

    def lead(self, name: str) -> str:
        return capitalised(self.of(name))

    def choice(self, name: str, value: Any) -> str:
        return f"“{INPUTS[name].choices.get(value, value) if name in INPUTS else value}”"

    def set_to(self, name: str, value: Any) -> str:
        if isinstance(value, bool):
            return f"“{self.lead(name)}” {'on' if value else 'off'}"
        return f"{self.of(name)} {self.choice(name, value)}"

    def option(self, name: str, value: Any) -> str:
        return self.set_to(name, ", ".join(map(str, value)) if isinstance(value, list | tuple) else value)


def flag_of(name: str) -> str:
    return "--from" if name == "plan" else "--" + name.replace("_", "-")


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


KEYWORDS, FLAGS, LABELS = Names(), _Flags(), _Labels()
