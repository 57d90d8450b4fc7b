"""Writing an archive out, as annotated JSON Lines, as tables or as a graph."""
