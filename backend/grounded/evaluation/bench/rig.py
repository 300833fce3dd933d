"""What every measurement is given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from grounded.adapters.sql.database import Database
from grounded.domain.callers import COMMAND_LINE
from grounded.domain.documents import Source
from grounded.domain.errors import InvalidInputError
from grounded.domain.models import Embedder
from grounded.workbench.models import LocalModels
from grounded.workbench.workbench import Workbench


@dataclass(frozen=True)
class Rig:
    scratch: Path
    documents: Path
    questions: Sequence[str]
    large: int
    """How many chunks the large knowledge base holds."""
    models: LocalModels
    open_workbench: Callable[[Path, LocalModels], AbstractContextManager[Workbench]]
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

    @contextmanager
    def empty_workbench(self, models: LocalModels) -> Iterator[Workbench]:
        with self.open_workbench(self.new_folder(), models) as workbench:
            workbench.index.warm()
            yield workbench

    @cached_property
    def loaded_data_dir(self) -> Path:
        """A data directory that holds the documents."""
        data_dir = self.new_folder()
        with self.open_workbench(data_dir, self.models) as workbench:
            if not sync(workbench, self.documents):
                raise InvalidInputError(f"{self.documents} holds no document that can be read.")
        return data_dir

    def some_questions(self, most: int) -> Sequence[str]:
        """Taken evenly, since a file of cases is ordered by kind."""
        count = min(most, len(self.questions))
        return [self.questions[number * len(self.questions) // count] for number in range(count)]


def sync(workbench: Workbench, folder: Path) -> int:
    """Returns how many chunks the folder has."""
    report = workbench.library.sync(Source(kind="folder", location=str(folder)), COMMAND_LINE)
    return sum(file.chunks for file in report.files)
