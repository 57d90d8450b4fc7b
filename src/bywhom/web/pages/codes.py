"""The user's own codes for people: editing them in place, and as a sheet."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from bywhom.errors import InputError
from bywhom.filters import StatementFilters
from bywhom.web.filtering import Context, given, given_all, listing
from bywhom.web.links import way_back
from bywhom.web.lists import download_table, fetch_page, wants_csv
from bywhom.web.pages.adding import upload_name
from bywhom.web.served import archive

pages = Blueprint("codes", __name__)

_DESCRIBING = ("id", "name", "descriptions", "articles", "statements")


@pages.get("/codes")
@listing(StatementFilters, "checking/codes.html")
def index(filters: StatementFilters) -> Context | Response:
    fetch = partial(archive.people, given("name"), **filters)
    used = archive.codes()
    names = [
        *used,
        *(new for new in given_all("code") if new.casefold() not in map(str.casefold, used)),
    ]
    if wants_csv():
        return download_table([*_DESCRIBING, *names], fetch().to_dicts(), "codes")
    return {"page": fetch_page(fetch), "names": names, "used": used}


@pages.get("/codes/sheet")
@listing(StatementFilters, "checking/codes.html")
def sheet(filters: StatementFilters) -> Response:
    """Those for whom a field is unknown, with a column to fill in."""
    field = given("field") or ""
    rows = archive.code_sheet(field, outlets=given("of") == "outlets", **filters)
    if given("of") == "outlets" or any(row.id is None for row in rows):
        outlets = ({**row, "outlet": row["name"]} for row in rows.to_dicts())
        return download_table(["outlet", field, "articles", "statements"], outlets, "outlet-codes")
    return download_table(["id", "name", field, *rows.columns[2:]], rows.to_dicts(), "codes")


@pages.post("/codes")
def save() -> ResponseReturnValue:
    person = archive.person(request.form["person"])
    given = zip(request.form.getlist("field"), request.form.getlist("value"), strict=False)
    changed = {}
    for field, value in ((field.strip(), value.strip()) for field, value in given):
        if value and (not field or field.casefold() in (*_DESCRIBING, "person", "aliases")):
            raise InputError(f"The code with the value {value!r} needs a name of its own.")
        if value != person.codes.get(field, ""):
            changed[field] = value
    before = len(archive.history())
    for problem in archive.import_codes([{**changed, "id": person.id}]):
        raise InputError(problem)
    made = archive.history()[before:]
    usual = url_for("people.statements", person_id=person.id)
    return redirect(way_back(usual, done=made[-1].id if made else None), 303)


@pages.post("/codes/sheet")
def upload() -> ResponseReturnValue:
    from bywhom.read.sheets import read_sheet

    if not (file := request.files.get("sheet")):
        raise InputError("No file was chosen. Choose a CSV with a column `id` or `name`.")
    with TemporaryDirectory(prefix="bywhom-") as folder:
        file.save(path := Path(folder, "sheet"))
        try:
            rows = read_sheet(path, ["id", "name", "person", "outlet"])
        except InputError as error:
            raise InputError(str(error).replace(str(path), upload_name(file))) from error
    problems = archive.import_codes(rows)
    return render_template("checking/sheet.html", rows=len(rows), problems=problems)
