from grounded.core.callers import LOCAL_USER
from grounded.knowledge.types import Source
from tests.support.files import SCAN, lines, pdf, picture_of, saved, smudged_page
from tests.support.library import write


def upload(client, files, **parameters):
    reply = client.post("/api/upload", files=[("file", item) for item in files.items()], params=parameters)
    return reply.raise_for_status().json()["files"]


def test_a_document_is_uploaded_cited_read_and_deleted(client):
    (report,) = upload(client, {"terms.pdf": pdf([SCAN], lines("A refund takes 14 days to reach your card."))})
    assert (report["status"], report["chunks"]) == ("added", 1)
    (listed,) = client.get("/api/documents").json()["items"]
    assert listed["status"] == "ready"
    assert "Page 1 is a scan" in listed["message"]

    answer = client.post("/api/ask", json={"question": "How long does a refund take?", "quote_only": True}).json()
    (citation,) = answer["citations"]
    text = client.get(f"/api/documents/{report['document_id']}").json()["text"]
    assert (citation["quote"], citation["page"]) == (text[citation["start"] : citation["end"]], 2)

    assert client.delete(f"/api/documents/{report['document_id']}").status_code == 204
    assert client.delete(f"/api/documents/{report['document_id']}").status_code == 404


def test_a_row_deep_in_a_table_comes_with_its_heading_and_column_names(client):
    rows = "\n".join(f"| ERR-{1000 + number} | Wait {number} seconds |" for number in range(200))
    upload(client, {"errors.md": f"# Error codes\n\n| Code | Remedy |\n| --- | --- |\n{rows}".encode()})
    best = client.post("/api/search", json={"query": "What is the remedy for ERR-1180?"}).json()["results"][0]
    assert "| ERR-1180 | Wait 180 seconds |" in best["text"]
    assert (best["heading"], best["columns"]) == ("Error codes", "| Code | Remedy |")


def test_a_folder_is_marked_synced_and_removed(client, workspace, tmp_path):
    folder = write(tmp_path / "docs", {"a.md": "One."})
    workspace.library.sync(Source(kind="folder", location=str(folder)), LOCAL_USER)
    (source,) = client.get("/api/sources").json()["items"]
    address = f"/api/sources/{source['id']}"
    client.patch(address, json={"internal": True}).raise_for_status()
    write(folder, {"b.md": "Two."})
    client.post(f"{address}/sync").raise_for_status()
    listed = client.get("/api/documents", params={"source": source["id"]}).json()["items"]
    assert [(item["filename"], item["internal"]) for item in listed] == [("a.md", True), ("b.md", True)]

    client.delete(address).raise_for_status()
    assert client.get("/api/sources").json()["items"] == client.get("/api/documents").json()["items"] == []


def test_bad_requests_name_their_cause(client):
    too_many = client.post("/api/upload", files=[("file", (f"{number}.md", b"x")) for number in range(501)])
    assert (too_many.status_code, client.get("/api/documents").json()["total"]) == (413, 0)
    assert "cursor" in client.get("/api/documents", params={"cursor": "zz"}).json()["error"]["message"]
    assert client.post("/api/jobs/none/cancel").status_code == 404


def test_a_site_cannot_be_read_over_http(client, workspace):
    site = Source(kind="site", location="https://help.example.com")
    workspace.library.upload({"a.md": b"One."}, LOCAL_USER, site)
    assert client.post(f"/api/sources/{site.id}/sync").status_code == 409


def test_a_reading_and_a_page_are_served_and_an_upload_is_marked(client):
    files = {"a.md": b"Refunds take ~~60~~ 14 days.", "b.pdf": pdf(lines("One."))}
    text, paged = (f"/api/documents/{report['document_id']}" for report in upload(client, files))
    assert client.get(f"{text}/reading").json()["omissions"] == [{"kind": "struck", "text": "60"}]
    assert client.get(f"{paged}/pages/1", params={"start": 0, "end": 4}).headers["Content-Type"] == "image/png"
    assert client.get(f"{text}/pages/1").status_code == 404
    assert client.patch(text, json={"internal": True}).json()["internal"]
    assert [item["internal"] for item in client.get("/api/documents").json()["items"]] == [True, False]


def asked(client, question):
    return client.post("/api/ask", json={"question": question, "quote_only": True}).json()


def test_a_scan_answers_but_not_with_a_figure_that_is_unclear(client):
    upload(client, {"terms.png": saved(smudged_page())})
    (citation,) = asked(client, "How much does express delivery cost?")["citations"]
    assert (citation["scanned"], "$12" in citation["quote"]) == (True, True)
    refused = asked(client, "Within how many days of the return is a refund paid?")
    assert (refused["verdict"], refused["parts"][0]["likely"]) == ("REFUSED", [])
    assert "too unclear" in refused["parts"][0]["because"]


def test_an_error_that_is_only_in_a_screenshot_is_found(client):
    remedies = {"ERR_4012": "split the file into smaller parts", "ERR_7730": "sign out and in again"}
    pages = {code: f"# Upload error {code}\n\nTo fix error {code}, {remedy}." for code, remedy in remedies.items()}
    upload(client, {f"{code}.md": page.encode() for code, page in pages.items()})
    screenshot = saved(picture_of(lines("Upload failed with error ERR_4012"), dpi=96))
    block = client.post("/api/tickets", files={"file": ("image.png", screenshot)}).json()["text"]
    answer = asked(client, f"How do I fix this error?\n\n{block}")
    assert [citation["filename"] for citation in answer["citations"]] == ["ERR_4012.md"]
