"""Checking options and requests."""

from tocsin_common.errors import InvalidArgument


def require(options: object, **rules: tuple[bool, str]) -> None:
    """Refuse the first option whose rule does not hold, saying what it must be."""
    for name, (holds, wanted) in rules.items():
        if not holds:
            raise InvalidArgument(f"{name} must be {wanted}, not {getattr(options, name)!r:.60}.", field=name)
