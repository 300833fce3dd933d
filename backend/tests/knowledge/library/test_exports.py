import pytest

from grounded.core.callers import LOCAL_USER
from tests.support.files import zipped

ID = "1a2b3c4d5e6f47a8b9c0d1e2f3a4b5c6"
CONFLUENCE_PAGE = """<title>Support : Claims</title><div id="main"><div id="main-header">
<ol id="breadcrumbs"><li><a href="index.html">Support</a></ol>
<h1><span id="title-text">Support : Claims</span></h1></div>
<div class="page-metadata">Created by Ann</div><div id="main-content"><p>Send the receipt.</p>
<ul class="inline-task-list">
<li class="checked" data-inline-task-id="1">Motor<li data-inline-task-id="2">Water</ul></div>
<div class="pageSection"><h2 id="attachments">Attachments:</h2><a href="attachments/7/8.png">form.png</a></div>
<div class="pageSection"><h2 id="comments">Comments:</h2><p>We should cover water.</p></div></div>"""
NOTION_PAGE = """<style>.to-do-children-checked { opacity: 0.5; text-decoration: line-through }</style><article>
<header><h1 class="page-title">Cover</h1></header><ul class="to-do-list"><li><div class="checkbox checkbox-on"></div>
<span class="to-do-children-checked">Motor</span></li></ul></article>"""


def texts(rig):
    return {one.title: rig.library.document(one.id).text for one in rig.library.documents().items}


def test_a_notion_export_gives_its_pages_and_each_database_once(keyword_rig):
    part = {
        f"Help/Returns {ID}.md": "# Returns\n\n<aside>\nThey take 14 days.\n\n</aside>\n\n![a](Returns/a.png)",
        "Help/Returns/a.png": b"\x89PNG",
        f"Help/Cover {ID}.html": NOTION_PAGE,
        f"Help/Plans {ID}.csv": "Name,Seats\nTeam,Five",
        f"Help/Plans {ID}_all.csv": "Name,Seats\nTeam,Five\nSolo,One",
    }
    report = keyword_rig.library.upload({"Export.zip": zipped({"Part-1.zip": zipped(part)})}, LOCAL_USER)
    assert [file.message[:14] for file in report.files if file.status != "added"] == [
        "It illustrates",
        "It is one view",
    ]
    assert texts(keyword_rig) == {
        "Returns": "# Returns\n\nThey take 14 days.",
        "Cover": "# Cover\n\n- ☑ Motor",
        "Plans": "| Name | Seats |\n| --- | --- |\n| Team | Five |\n| Solo | One |",
    }


def test_a_confluence_export_gives_its_pages_without_their_comments(keyword_rig):
    parts = dict.fromkeys(["index.html", "styles/site.css", "images/icons/bullet_blue.gif", "attachments/7/8.png"], "x")
    files = {f"SUP/{name}": content for name, content in (parts | {"Claims_7.html": CONFLUENCE_PAGE}).items()}
    assert sorted(keyword_rig.upload({"space.zip": zipped(files)}).values()) == ["added", *["skipped"] * 4]
    assert texts(keyword_rig) == {"Claims": "# Claims\n\nSend the receipt.\n\n- ☑ Motor\n- ☐ (not ticked) Water"}


@pytest.mark.parametrize("extra", [{}, {"attachments/7/8/1": "x"}])
def test_a_confluence_backup_is_refused_with_the_export_to_choose(keyword_rig, extra):
    backup = zipped({"entities.xml": "<a/>", "exportDescriptor.properties": "a=b", **extra})
    (file,) = keyword_rig.library.upload({"space.zip": backup}, LOCAL_USER).files
    assert (file.status, file.message.endswith("as HTML.")) == ("failed", True)
