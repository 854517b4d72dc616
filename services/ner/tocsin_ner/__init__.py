"""Entities, events and syntax."""
