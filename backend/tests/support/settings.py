from grounded.app.settings import Settings
from tests.support.services import free_port


def settings_in(data_dir, **changes):
    """The defaults, whatever `.env` says, with Ollama at a port where nothing listens."""
    return Settings(
        _env_file=None, **{"data_dir": data_dir, "ollama_url": f"http://127.0.0.1:{free_port()}", **changes}
    )
