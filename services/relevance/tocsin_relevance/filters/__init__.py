"""The kinds of filter. Each judges `Reading`s, and keeps its state as JSON values and arrays."""
