"""Libraries that only the `all` extra installs."""

import importlib
from typing import Any

from tocsin_common.errors import FailedPrecondition


def require(module: str, purpose: str) -> Any:
    """Import an optional library, or say how to install it. `purpose` is what needs it, such as "Parsing"."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise FailedPrecondition(
            f"{purpose} needs the library {error.name}, which is not installed. "
            "Install Tocsin with its `all` extra: in its source folder, run `pip install '.[all]'`.",
            reason="EXTRA_NOT_INSTALLED",
        ) from None
