"""What the user can settle when a file does not speak for itself."""

from dataclasses import dataclass
from typing import Literal, get_args

from bywhom.errors import InputError

DateOrder = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    """Each option is a flag of the same name: `text_column` is `--text-column`."""

    text_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    outlet_column: str | None = None
    author_column: str | None = None
    id_column: str | None = None
    date_order: DateOrder | None = None  # of dates like 03/04/2021
    encoding: str | None = None  # of files that are not Unicode

    def __post_init__(self) -> None:
        if self.date_order not in (None, *get_args(DateOrder)):
            raise InputError(f"--date-order is {self.date_order!r}, but must be dmy, mdy or ymd.")
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(
                f"--encoding {self.encoding} is unknown. Use a name like windows-1252 or mac-roman."
            ) from None

    @property
    def date_orders(self) -> set[DateOrder]:
        """Those that a file may use, as far as the user has said."""
        return {self.date_order} if self.date_order else set(get_args(DateOrder))

    def column(self, role: str) -> str | None:
        """The column that the user named for "text", "title" and so on."""
        return getattr(self, f"{role}_column", None)
