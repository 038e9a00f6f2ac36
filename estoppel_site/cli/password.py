import click
from django.core.exceptions import ValidationError

from estoppel_site.cli.startup import open_installation


@click.command()
@click.argument("email")
@click.password_option("--password", "new_password", prompt="New password", hidden=True)
def password(email: str, new_password: str) -> None:
    """Set the password of the account EMAIL and lift its login pause: the way back in for a lone manager."""
    open_installation(stores_files=False)
    from axes.utils import reset
    from django.contrib.auth.password_validation import validate_password

    from foundation.accounts.models import User
    from foundation.activity import log

    try:
        user = User.objects.get_by_natural_key(email)
        validate_password(new_password)
    except User.DoesNotExist:
        raise click.ClickException(f"No account has the address {email}.") from None
    except ValidationError as error:
        raise click.ClickException(" ".join(error.messages)) from error
    user.set_password(new_password)
    user.save(update_fields=["password"])
    reset(username=user.email)
    log.record(None, None, "account.password_set", f"The password of {user.email} was set from the console", user)
    click.echo(f"Set the password of {user.email}.")
