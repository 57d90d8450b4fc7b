"""Finding concept-instance pairs, and learning the tables that are counted from them."""
