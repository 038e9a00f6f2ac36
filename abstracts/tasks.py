from uuid import UUID

from estoppel_site.jobs.attempt import Attempt
from estoppel_site.records.files import erase_folder, folder_of


def erase_files(attempt: Attempt) -> None:
    erase_folder(folder_of(UUID(attempt.subject)))
