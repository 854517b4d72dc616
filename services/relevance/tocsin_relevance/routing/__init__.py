"""Routers: sending abstracts to the experts of their domains."""
