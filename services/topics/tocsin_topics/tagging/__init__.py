"""Taggers: models that give a page any number of tags."""
