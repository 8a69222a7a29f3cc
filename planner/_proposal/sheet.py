"""A table as it is to be shown."""

from dataclasses import dataclass

DASH = "—"


@dataclass(frozen=True)
class Cell:
    text: str
    number: float | None = None
    number_format: str | None = None  # Excel's, such as "#,##0"
    strong: bool = False
    unrounded: float | None = None  # for programs, where `number` was rounded for people

    @property
    def is_dash(self) -> bool:
        return self.number is None and self.text.startswith(DASH)


@dataclass(frozen=True)
class Sheet:
    """All text is plain: each format escapes it."""

    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    footnotes: tuple[str, ...] = ()
    spanner: str = ""  # a heading over every column but the first

    @property
    def flat_header(self) -> tuple[str, ...]:
        """For formats with one header row."""
        first, *others = self.header
        return (first, *(f"{self.spanner} {name}" if self.spanner else name for name in others))

    @property
    def numeric_columns(self) -> list[bool]:
        return [
            any(row[index].number is not None for row in self.rows)
            or all(row[index].is_dash for row in self.rows)
            for index in range(len(self.header))
        ]

    @property
    def right_aligned(self) -> list[bool]:
        return [False, *self.numeric_columns[1:]]
