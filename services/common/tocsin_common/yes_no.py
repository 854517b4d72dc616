"""Labels of two classes, as people type them."""

from tocsin_common.errors import InvalidArgument

_MEANINGS = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "+1", "relevant", "positive", "include", "included"), True),
    **dict.fromkeys(
        ("no", "n", "false", "f", "0", "0.0", "-1", "irrelevant", "not relevant", "negative", "exclude", "excluded"),
        False,
    ),
}


def parse_yes_no(label: str) -> bool:
    """What a label such as "yes", "0" or "TRUE" means."""
    try:
        return _MEANINGS[label.strip().lower()]
    except KeyError:
        raise InvalidArgument(
            f"The label {label[:40]!r} is neither yes nor no. Write yes or no, true or false, or 1 or 0.",
            reason="BAD_LABEL",
            field="labels",
        ) from None
