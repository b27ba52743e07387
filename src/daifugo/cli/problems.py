"""Failures of files, in the words of our own errors."""

import contextlib
from collections.abc import Iterator

from daifugo.text.errors import DaifugoError
from daifugo.text.files import FilePath


class FileProblem(Exception):
    """Bad input that lies in a file, which the message must name."""

    def __init__(self, file: FilePath, error: DaifugoError) -> None:
        super().__init__(file, error)
        self.file, self.error = file, error


def as_error(problem: DaifugoError | OSError) -> DaifugoError:
    if isinstance(problem, DaifugoError):
        return problem
    if isinstance(problem, FileNotFoundError):
        return DaifugoError("file_not_found")
    return DaifugoError("file_error", cause=problem.strerror or problem)


@contextlib.contextmanager
def using(file: FilePath) -> Iterator[None]:
    """Blame `file` for what goes wrong inside."""
    try:
        yield
    except (DaifugoError, OSError) as problem:
        raise FileProblem(file, as_error(problem)) from None
