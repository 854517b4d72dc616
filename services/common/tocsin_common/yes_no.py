"""Labels of two classes, as people type them."""

from collections.abc import Iterable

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


def single_yes_no(labels: Iterable[str]) -> bool | None:
    """The one meaning of an example's labels, or None if it has none."""
    meanings = {parse_yes_no(label) for label in labels if label.strip()}
    if len(meanings) > 1:
        raise InvalidArgument("It is labelled both yes and no.", reason="BAD_LABEL", field="labels")
    return meanings.pop() if meanings else None
