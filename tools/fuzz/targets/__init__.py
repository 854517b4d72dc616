"""One module a target. All seeds are invented."""
