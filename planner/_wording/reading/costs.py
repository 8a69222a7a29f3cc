"""What a reading says about a column of costs."""

from ..finding import Sentence
from ..names import Names
from ..numbers import counted


@Sentence
def one_column_for_many(names: Names) -> str:
    return (
        f"{names.lead('cost_column')} cannot say whose cost a row's is, since each row holds "
        "several systems. "
        f"Give {names.of('costs')} to the comparison instead."
    )


@Sentence
def not_a_cost(names: Names, text: str, system: str) -> str:
    return f"{names.lead('cost_column')} holds {text!r} for {system!r}, but a cost is a number, 0 or more."


@Sentence
def no_costs(names: Names) -> str:
    return f"{names.lead('cost_column')} is empty in every row. Name another column, or leave it out."


@Sentence
def some_blank(names: Names, rows: int) -> str:
    return f"{counted(rows, 'row')} had no cost, so each system's is the mean of its others."
