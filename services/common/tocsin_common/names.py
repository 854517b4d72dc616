"""Names and identifiers of stored things."""

import re
import secrets
import time

from tocsin_common.errors import InvalidArgument

MAX_LENGTH = 100
_NAME = re.compile(rf"\w[\w.-]{{0,{MAX_LENGTH - 1}}}")


def check_name(name: str, field: str = "name") -> str:
    """Return a name that a user chose for a model, task or the like, if it is safe in keys and addresses."""
    if not _NAME.fullmatch(name):
        raise InvalidArgument(
            f"{name[:120]!r} cannot be a name: use 1 to {MAX_LENGTH} letters, digits, '_', '-' or '.', "
            "starting with a letter or digit.",
            reason="BAD_NAME",
            field=field,
        )
    return name


def new_id() -> str:
    """A unique identifier. Later ones sort first, so a listing in key order starts with the newest."""
    return f"{2**44 - time.time_ns() // 1_000_000:011x}{secrets.token_hex(4)}"
