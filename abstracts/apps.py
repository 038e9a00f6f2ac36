from django.apps import AppConfig


class AbstractsConfig(AppConfig):
    name = "abstracts"

    def ready(self) -> None:
        from abstracts.services.acquisitions import adopt_unowned
        from foundation.accounts.first_manager import first_manager_created

        first_manager_created.connect(adopt_unowned)
