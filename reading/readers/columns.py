"""The reader of last resort: the boxes, and a flag on every remark."""

from reading.readers.records import Basis, ItemReading, Reading
from reading.statements.records import BoxState, ItemStatement, Statements

NAME = "columns"


def read_columns(statements: Statements) -> Reading:
    return Reading(NAME, items={key: read_box(statement) for key, statement in statements.items.items()})


def read_box(statement: ItemStatement, reader: str = NAME) -> ItemReading:
    box = statement.box
    return ItemReading(
        certified=box.value,
        basis=Basis.DECLINES if box.state is BoxState.STRUCK else Basis.RECORDS,
        reader=reader,
        box=box.pin,
        remark=statement.remarks[0].pin if statement.remarks and box.state is not BoxState.STRUCK else None,
        doubts=("The tenant's remark has not been read.",) if statement.remarks else (),
    )
