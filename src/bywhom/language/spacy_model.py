"""spaCy's English model, which is shipped as plain data so that running it needs no spaCy."""

from bywhom.language.wordlists import DATA

PIPELINE = "en_core_web_md-3.8.0"
FOLDER = DATA / "parser"  # written by scripts/rebuild_parser.py
# By each of the parser's caches. A word has several forms, with its marks and its relations.
FORMS_REMEMBERED = 50_000
