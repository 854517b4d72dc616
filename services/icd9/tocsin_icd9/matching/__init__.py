"""The coder that needs no training: it finds the classification's own terms in a note."""
