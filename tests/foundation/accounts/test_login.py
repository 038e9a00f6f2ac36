import pytest
from django.urls import reverse

from abstracts.access import acquisitions_of
from foundation.accounts.first_manager import LinkUsed, create_first_manager, setup_path
from foundation.accounts.models import User
from tests.factories import PASSWORD, AcquisitionFactory

ACCOUNT = {"name": "Mara", "email": "Mara@Example.com", "password": PASSWORD, "password_again": PASSWORD}
pytestmark = pytest.mark.django_db


def log_in(client, email, password=PASSWORD):
    return client.post(reverse("login"), {"username": email, "password": password})


def test_the_one_time_link_makes_a_logged_in_manager_and_then_dies(client):
    link = setup_path()
    assert client.post(link, ACCOUNT).url == reverse("home")
    assert client.get(reverse("home")).status_code == 200
    assert User.objects.get(email="mara@example.com").is_admin
    assert setup_path() is None
    assert client.post(link, ACCOUNT | {"email": "second@example.com"}).url == reverse("home")
    assert User.objects.count() == 1


def test_the_used_link_says_to_log_in(client):
    link = setup_path()
    create_first_manager("first@example.com", PASSWORD, "First")
    page = client.get(link, follow=True)
    assert page.request["PATH_INFO"] == reverse("login")
    assert "has been used to make the first account. Log in." in page.text


def test_a_guessed_link_makes_no_account(client):
    assert client.post(reverse("setup", args=["0" * 40]), ACCOUNT).status_code == 404
    assert not User.objects.exists()


def test_of_two_people_with_the_link_open_only_the_first_gets_an_account(manager):
    with pytest.raises(LinkUsed):
        create_first_manager("late@example.com", PASSWORD, "Late")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"password": "short", "password_again": "short"}, "too short"), ({"password_again": "x"}, "passwords differ")],
)
def test_a_poor_password_is_refused_with_the_reason(client, change, complaint):
    assert complaint in client.post(setup_path(), ACCOUNT | change).text
    assert not User.objects.exists()


def test_the_first_manager_gets_what_the_command_line_loaded_before(client):
    loaded = AcquisitionFactory(by=None)
    client.post(setup_path(), ACCOUNT)
    assert list(acquisitions_of(User.objects.get())) == [loaded]


def test_the_login_page_of_a_new_installation_points_to_the_console_without_giving_the_link(client):
    page = client.get(reverse("login")).text
    assert "console" in page
    assert setup_path() not in page


def test_an_address_logs_in_in_any_letter_case(client, manager):
    assert log_in(client, manager.email.upper()).status_code == 302


def test_five_wrong_passwords_pause_the_account_whatever_the_letter_case(client, manager, analyst):
    for email in [manager.email, manager.email.upper()] * 2 + [manager.email.title()]:
        log_in(client, email, "wrong")
    assert log_in(client, manager.email).status_code == 429
    assert log_in(client, analyst.email).status_code == 302


def test_somebody_with_no_manager_to_ask_is_told_the_way_back_in(client, manager):
    paused = [log_in(client, manager.email, "wrong") for _ in range(5)][-1]
    assert f'href="{reverse("login")}"' in paused.text
    for page in (paused, client.get(reverse("login"))):
        assert "estoppel password EMAIL" in page.text


def test_login_never_leads_on_to_another_site(client, manager):
    reply = client.post(reverse("login"), {"username": manager.email, "password": PASSWORD, "next": "//example.org/"})
    assert reply.url == "/"
