"""Saving the filters of a page under a name, and the list of those saved."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.results import Tally
from bywhom.web.filtering import Context, given_filters, listing
from bywhom.web.served import archive

pages = Blueprint("subsets", __name__)


@pages.get("/subsets")
@listing(StatementFilters, "study/subsets.html")
def index(filters: StatementFilters) -> Context:
    size = filters and (archive.count(**filters) or [Tally()])[0]
    return {"subsets": archive.subsets(), "size": size}


@pages.post("/subsets")
def save() -> ResponseReturnValue:
    name = request.form["name"].strip()
    if not (filters := given_filters(StatementFilters)):
        raise InputError("A subset needs a filter. Choose one, and then give it a name.")
    is_taken = name.casefold() in map(str.casefold, archive.subset_names())
    if is_taken and "replace" not in request.form:
        raise InputError(f"There is a subset {name!r} already. Tick the box to replace it.")
    saved = archive.subset(name, **filters)
    return redirect(f"/?{urlencode({'in': saved.name})}", 303)


@pages.post("/subsets/delete")
def delete() -> ResponseReturnValue:
    archive.delete_subset(request.form["name"])
    return redirect("/subsets", 303)
