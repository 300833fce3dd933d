from grounded.app.workspaces.records import Records
from grounded.app.workspaces.types import HOME_RECORD
from grounded.core.values import id_of
from grounded.platform.database.connections import Database


def test_records_keep_apart_on_a_chroma_server_and_embedded_names_stay(settings):
    homes = [Database(f"postgresql://{host}.invalid/grounded") for host in ("one", "two")]
    shared = settings.model_copy(update={"chroma_url": "http://chroma.invalid"})
    assert len({Records(shared, home).collection_name(each) for home in homes for each in (HOME_RECORD, "beta")}) == 4
    as_first_released = "grounded-" + id_of(settings.embedding_model, "")
    assert {Records(settings, home).collection_name(HOME_RECORD) for home in homes} == {as_first_released}
