"""Saved searches, and telling their receivers of new alerts."""
