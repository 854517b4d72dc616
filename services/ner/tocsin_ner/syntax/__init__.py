"""Dependency trees from spaCy, and phrase trees built from them."""
