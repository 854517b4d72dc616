import pytest

from tocsin_common.errors import FailedPrecondition, InvalidArgument
from tocsin_common.settings import Settings, load_settings


def test_variables_become_typed_values():
    given = {"TOCSIN_MAX_CALLS": "7", "TOCSIN_BACKGROUND": "false", "TOCSIN_ADDRESSES": "ner=a:1, signals=b:2"}
    settings = load_settings(Settings, given | {"TOCSIN_LOG_LEVEL": ""})
    assert (settings.max_calls, settings.background, settings.log_level) == (7, False, "info")
    assert settings.addresses == ("ner=a:1", "signals=b:2")


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("TOCSIN_MAX_CALLS", "0"),
        ("TOCSIN_LOG_LEVEL", "loud"),
        ("TOCSIN_INDEX", "me:secret@host"),
        ("TOCSIN_ADDRESSES", "a"),
    ],
)
def test_a_bad_value_names_its_variable_and_shows_no_secret(variable, value):
    with pytest.raises(InvalidArgument, match=variable) as raised:
        load_settings(Settings, {variable: value})
    assert "secret" not in raised.value.message


def test_a_data_folder_that_is_a_file_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FailedPrecondition, match="TOCSIN_DATA"):
        Settings(data=str(tmp_path / "file")).make_data_folder()
