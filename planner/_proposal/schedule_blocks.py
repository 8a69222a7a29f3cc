"""A report's schedule of batches, as a table and a picture."""

from collections.abc import Sequence

from .._wording import looks as say
from .._wording.terms import Batch
from .blocks import Block, Heading
from .sheet import Cell, Sheet


def schedule_blocks(batches: Sequence[Batch], margin: bool) -> list[Block]:
    from .charts import schedule_chart  # Matplotlib is slow to load

    rows = tuple(
        tuple(map(Cell, cells, (look, batch.items, batch.success_z, batch.futility_z, done)))
        for look, (batch, (cells, done)) in enumerate(
            zip(batches, say.schedule_rows(batches), strict=True), 1
        )
    )
    table = Sheet("", say.schedule_header(margin), rows, (say.about_z(margin),))
    return [Heading("Batches"), table, schedule_chart(batches, margin)]
