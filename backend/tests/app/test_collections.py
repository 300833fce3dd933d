from grounded.app.wiring import _collection_name
from grounded.core.values import id_of
from grounded.platform.database.connections import Database


def test_databases_of_one_name_keep_apart_on_a_chroma_server_and_embedded_names_stay(settings):
    databases = [Database(f"postgresql://{host}.invalid/grounded") for host in ("one", "two")]
    shared = settings.model_copy(update={"chroma_url": "http://chroma.invalid"})
    assert len({_collection_name(shared, database) for database in databases}) == 2
    as_first_released = "grounded-" + id_of(settings.embedding_model, "")
    assert {_collection_name(settings, database) for database in databases} == {as_first_released}
