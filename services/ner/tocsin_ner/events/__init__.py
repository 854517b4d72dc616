"""Ties a document's entities together into events."""

from tocsin_ner.events.assembly import EventFinder

__all__ = ["EventFinder"]
