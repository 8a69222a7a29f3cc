"""What one reading has been told, and what it has to tell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from planner._wording.finding import Finding

from .layout import Layout
from .options import Options
from .preview import Preview, preview
from .question import NotResults
from .table import Table


@dataclass
class Reading:
    options: Options
    # About the files as a whole, and about some of them.
    notes: list[Finding] = field(default_factory=list)
    file_notes: list[tuple[Sequence[str], Finding]] = field(default_factory=list)
    # How each file was read.
    sources: list[tuple[Sequence[str], Finding]] = field(default_factory=list)
    previews: list[Preview] = field(default_factory=list)
    # Files that the user named, which may not be passed over as those in a folder are.
    named_files: set[str] = field(default_factory=set)
    # The columns that play each part, for advice that names them.
    roles: dict[str, list[str]] = field(default_factory=dict)
    passed_over: list[NotResults] = field(default_factory=list)

    def pass_over(self, files: Sequence[str], error: NotResults) -> None:
        if self.named_files.intersection(files):
            raise error
        self.passed_over.append(error)

    @contextmanager
    def showing(self, table: Table, layout: Layout) -> Iterator[None]:
        """Keeps a preview and the table's notes, however far its layout gets."""
        try:
            yield
            self.roles |= layout.roles
            self.file_notes += [(table.files, note) for note in table.notes]
        finally:
            self.previews.append(preview(table, layout))
