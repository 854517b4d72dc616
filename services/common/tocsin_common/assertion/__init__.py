"""Whether a text affirms the conditions that it names."""

from tocsin_common.assertion.context import AFFIRMED, Assertion, Assertions

__all__ = ["AFFIRMED", "Assertion", "Assertions"]
