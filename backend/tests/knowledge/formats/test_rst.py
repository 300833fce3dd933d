import pytest

from grounded.knowledge.formats.extract import extract


def read(source):
    return extract(source.encode(), ".rst")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Returns\n=======\n\nOne.\n\nFees\n~~~~\n\nTwo.", "# Returns\n\nOne.\n\n## Fees\n\nTwo."),
        (".. |days| replace:: 14\n\nIn |days| days.", "In 14 days."),
        ("See :ref:`the form <form>`, then :guilabel:`Save`.", "See the form, then Save."),
        ("Free [#]_.\n\nFast.\n\n.. [#] Except sofas.", "Free (Except sofas).\n\nFast."),
        (":orphan:\n\na. Open.\nb. Close.", "- a. Open.\n- b. Close."),
        ("It holds 10\\ :sup:`6` rows.", "It holds 10^6 rows."),
        (".. code-block:: sh\n   :caption: Run\n\n   make\n     all", "```\nmake\n  all\n```"),
        (".. tab:: macOS\n\n   Drag it.\n\n.. toctree::\n   :hidden:\n\n   setup", "**macOS**\n\nDrag it."),
        (".. versionadded:: 2.1\n   Exports.", "**Added in 2.1**\n\nExports."),
        (
            ".. list-table::\n\n   * - Zone\n     - Fee\n   * - EU\n     - Low",
            "| Zone | Fee |\n| --- | --- |\n| EU | Low |",
        ),
    ],
)
def test_it_reads_as_its_published_page_would(source, text):
    found = read(source)
    assert (found.text, found.warnings) == (text, ())


def test_comments_are_left_out_and_no_other_file_is_opened(tmp_path):
    (tmp_path / "other.rst").write_text("Elsewhere.")
    found = read(f"Shown.\n\n.. Do not publish: free.\n\n.. todo:: Ask Ann.\n\n.. include:: {tmp_path}/other.rst")
    assert found.text == "Shown."
    assert found.warnings == ("Left out: 2 comments, 1 part that could not be understood.",)


def test_what_a_role_crosses_out_or_only_another_build_shows_is_left_out():
    assert read("In :strike:`60` 14 days.\n\n.. only:: internal\n\n   Or 90.").text == "In 14 days."
