"""The SQLite file: schema, writes, queries and corrections. The only SQL."""
