"""The bounds on input. docs/adding.md states them."""

MEGABYTE = 1 << 20

ARTICLE_CHARACTERS = 1_000_000
RECORD_CHARACTERS = 16_000_000  # an article with its labels, escapes and annotations
PAGE_BYTES = 20 * MEGABYTE  # one web page
DOCUMENT_BYTES = 256 * MEGABYTE  # RTF and HTML exports, which are held whole
NESTING = 5  # ZIPs and compressed files inside each other

# News text packs to a third of its size, and the most repetitive markup to a fiftieth.
UNPACKED_BYTES = 256 * MEGABYTE
UNPACKED_RATIO = 200

TOO_LONG = f"longer than the limit of {ARTICLE_CHARACTERS:,} characters; split it into articles"
RECORD_TOO_LONG = (
    f"longer, with all its fields, than the limit of {RECORD_CHARACTERS:,} characters; "
    "leave out the longest field"
)
TOO_LARGE = f"larger than the limit of {DOCUMENT_BYTES // MEGABYTE} MB; export fewer at a time"
