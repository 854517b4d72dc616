"""Where documents and signals are kept: one narrow interface, on SQLite or on a search server."""
