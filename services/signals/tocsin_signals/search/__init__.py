"""Faceted search over signals and documents, with the same answers from SQLite and from a search server."""
