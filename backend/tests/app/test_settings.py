import re
from pathlib import Path

from grounded.app.settings import PREFIX, Settings, load_environment, load_settings

EXAMPLE = (Path(__file__).parents[3] / ".env.example").read_text()


def test_the_example_lists_every_setting():
    assert set(re.findall(rf"^#{PREFIX}(\w+)=", EXAMPLE, re.MULTILINE)) == set(map(str.upper, Settings.model_fields))


def test_the_example_shows_the_defaults_and_reads_as_windows_saves_it(tmp_path, monkeypatch):
    lines = [line[1:] for line in EXAMPLE.splitlines() if line.startswith(f"#{PREFIX}")]
    (tmp_path / ".env").write_text("\r\n".join(["SHOP_KEY=abc", *lines]), encoding="utf-8-sig")
    monkeypatch.chdir(tmp_path)

    examples = {"handoff_notify", "database_url", "chroma_url"}
    assert load_settings().model_dump(exclude=examples) == Settings(_env_file=None).model_dump(exclude=examples)
    assert load_settings().chroma_url == "http://127.0.0.1:8000"
    assert load_environment()["SHOP_KEY"] == "abc"
