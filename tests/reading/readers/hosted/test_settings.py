import pytest

from reading.readers.hosted import NotSetUp, hosted_settings

LEAST = {"ESTOPPEL_OPENAI_BASE_URL": "http://user:secret@127.0.0.1:8080/v1", "ESTOPPEL_OPENAI_MODEL": "small"}


def test_there_is_no_default_endpoint():
    with pytest.raises(NotSetUp, match="ESTOPPEL_OPENAI_BASE_URL"):
        hosted_settings({"OPENAI_API_KEY": "secret", "ESTOPPEL_OPENAI_MODEL": "small"})


def test_openais_own_key_goes_only_to_openais_own_address():
    theirs = {"OPENAI_API_KEY": "secret", "OPENAI_BASE_URL": "http://127.0.0.1:9/v1"}
    assert hosted_settings(LEAST | theirs).key == ""
    assert hosted_settings(theirs | {"ESTOPPEL_OPENAI_MODEL": "small"}).key == "secret"


def test_no_secret_is_in_what_is_shown():
    settings = hosted_settings(LEAST | {"ESTOPPEL_OPENAI_API_KEY": "secret"})
    assert settings.host == "127.0.0.1:8080"
    assert "secret" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BASE_URL", "127.0.0.1:8080"),
        ("BASE_URL", "http://127.0.0.1:port"),
        ("API_KEY", "sec\nret"),
        ("TIMEOUT", "soon"),
        ("TIMEOUT", "nan"),
        ("ATTEMPTS", "0"),
        ("MAX_TOKENS", "0"),
        ("DAILY_CALLS", "-1"),
        ("INPUT_PRICE", "0.15"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(NotSetUp, match=f"ESTOPPEL_OPENAI_{name}"):
        hosted_settings(LEAST | {f"ESTOPPEL_OPENAI_{name}": value})
