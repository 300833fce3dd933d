"""What every measurement is given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from shutil import copytree
from tempfile import mkdtemp

from grounded.app.workspace import Workspace
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import InvalidInputError
from grounded.knowledge import Source
from grounded.platform.database.connections import Database
from grounded.platform.models.roles import LocalModels
from grounded.platform.models.types import Embedder


@dataclass(frozen=True)
class Rig:
    scratch: Path
    documents: Path
    questions: Sequence[str]
    large: int
    """How many chunks the large knowledge base holds."""
    models: LocalModels
    open_workspace: Callable[[Path, LocalModels], AbstractContextManager[Workspace]]
    open_database: Callable[[Path], Database]
    environment: Callable[[Path], dict[str, str]]
    """The variables under which a `grounded` process uses a data directory."""

    @property
    def embedder(self) -> Embedder:
        if not self.models.embedder:
            raise InvalidInputError("The bench needs an embedding model. Unset GROUNDED_EMBEDDING_MODEL.")
        return self.models.embedder

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def copied_data_dir(self) -> Path:
        """A data directory that holds the documents, and may be changed."""
        return Path(copytree(self.loaded_data_dir, self.new_folder(), dirs_exist_ok=True))

    @contextmanager
    def empty_workspace(self, models: LocalModels) -> Iterator[Workspace]:
        with self.open_workspace(self.new_folder(), models) as workspace:
            workspace.index.warm()
            yield workspace

    @cached_property
    def loaded_data_dir(self) -> Path:
        """A data directory that holds the documents."""
        data_dir = self.new_folder()
        with self.open_workspace(data_dir, self.models) as workspace:
            if not sync(workspace, self.documents):
                raise InvalidInputError(f"{self.documents} holds no document that can be read.")
        return data_dir

    def some_questions(self, most: int) -> Sequence[str]:
        """Of one line, where there are such. Taken evenly, since a file of cases is ordered by kind."""
        questions = [question for question in self.questions if "\n" not in question] or self.questions
        count = min(most, len(questions))
        return [questions[number * len(questions) // count] for number in range(count)]


def sync(workspace: Workspace, folder: Path) -> int:
    """Returns how many chunks the folder has."""
    report = workspace.library.sync(Source(kind="folder", location=str(folder)), COMMAND_LINE)
    return sum(file.chunks for file in report.files)
