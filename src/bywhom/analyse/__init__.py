"""Inside one article: mentions, chains, statements and opinions. Pure."""
