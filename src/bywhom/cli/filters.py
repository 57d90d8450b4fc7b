"""The filters as flags. A command gets those that its kind of filters has, and that were given."""

from typing import Annotated, Any

from typer import BadParameter, Option

from bywhom import filters
from bywhom.cli.groups import Group
from bywhom.cli.options import MinConfidence, listed
from bywhom.errors import InputError

Values = list[str] | None
In = Annotated[Values, Option("--in", metavar="NAME", help="Only what is in this saved subset.")]

_ABOUT = 'Only statements that fit: words, "phrases", prefix*, OR, NOT, ( ).'
_WHERE = "Only where a field has this value; with != where it has not."
_KINDS = (
    "direct, indirect, mixed, belief, intention or question (an interviewer's). The default is "
    "speech, the first three, without hearsay; all is everything."
)


def _given(
    subset: In = None,
    matching: Annotated[
        Values, Option(metavar="QUERY", help="Only articles whose title or text fits.")
    ] = None,
    near: Annotated[
        Values, Option(metavar="QUERY", help="Only what is said in a paragraph that fits.")
    ] = None,
    about: Annotated[Values, Option(metavar="QUERY", help=_ABOUT)] = None,
    mentions: Annotated[
        Values, Option(metavar="PERSON", help="Only statements that refer to this person.")
    ] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", help="From 2021, 2021-03 or 2021-03-04 on.")
    ] = None,
    until: Annotated[
        str | None, Option(metavar="DATE", help="Up to and including this date.")
    ] = None,
    outlet: Annotated[
        Values, Option(metavar="NAME", help="Only this outlet. Repeat it for any of several.")
    ] = None,
    where: Annotated[Values, Option(metavar="FIELD=VALUE", help=_WHERE)] = None,
    direct: Annotated[bool, Option("--direct", help="Only direct quotations.")] = False,
    kinds: Annotated[Values, Option("--kind", metavar="KIND", help=_KINDS)] = None,
    min_confidence: MinConfidence = None,
) -> dict[str, Any]:
    """The names are those of `bywhom.filters`. `--where` fills `where_not` too."""
    given = {name: value for name, value in locals().items() if value not in (None, False, [])}
    if kinds:
        given["kinds"] = listed(kinds)
    try:
        conditions = filters.conditions(given.pop("where", ()))
    except InputError as error:
        raise BadParameter(str(error), param_hint="--where") from None
    return given | conditions


def _flags_of(kind: type) -> Group:
    return Group(_given, only=lambda name: name in kind.__annotations__)


Filters = Annotated[filters.Filters, _flags_of(filters.Filters)]
PassageFilters = Annotated[filters.PassageFilters, _flags_of(filters.PassageFilters)]
StatementFilters = Annotated[filters.StatementFilters, _flags_of(filters.StatementFilters)]
