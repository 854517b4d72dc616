import pytest

from tocsin_common.errors import FailedPrecondition
from tocsin_ner.syntax.parser import check_installed


def skip_without_parser():
    try:
        check_installed()
    except FailedPrecondition as error:
        pytest.skip(error.message)
