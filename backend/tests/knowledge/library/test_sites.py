import gzip
from datetime import timedelta
from itertools import pairwise

import pytest
from httpx import URL

from grounded.app.wiring import now
from grounded.core.callers import LOCAL_USER
from grounded.core.errors import NotFoundError
from grounded.knowledge.library.job_store import JobStore
from grounded.knowledge.library.types import Job
from grounded.knowledge.library.upkeep import resume_jobs
from grounded.knowledge.sources import sitemap, web
from grounded.knowledge.types import Source
from tests.support.library import statuses
from tests.support.site import Site


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(web, "SECONDS_BETWEEN_REQUESTS", 0)
    with Site() as site:
        site.pages = {
            "/help/a": "<h1>Refunds</h1>They take 14 days.",
            "/help/b": "Sign in with a key.",
            "/blog": "News.",
        }
        site.pages["/sitemap.xml"] = site.sitemap(["/help/a", "/help/b", "/blog"])
        yield site


@pytest.fixture
def ingest(keyword_rig, site):
    def ingest(path):
        site.served.clear()
        return statuses(keyword_rig.library.sync(Source(kind="site", location=site.url + path), LOCAL_USER))

    return ingest


def test_an_article_is_read_alone_and_links_to_itself(ingest, site, keyword_rig):
    assert ingest("/help/a") == {"help/a": "added"}
    document = keyword_rig.library.document("help/a")
    assert (document.text, document.url) == ("# Refunds\n\nThey take 14 days.", f"{site.url}/help/a")


def test_a_help_centre_is_synced_and_only_changed_pages_are_sent(ingest, site):
    assert ingest("/help") == {"help/a": "added", "help/b": "added"}
    site.pages |= {"/help/c": "New.", "/sitemap.xml": site.sitemap(["/help/a", "/help/c"])}
    assert ingest("/help") == {"help/a": "unchanged", "help/c": "added", "help/b": "removed"}
    assert ("/help/a", 304) in site.served


def test_a_page_is_not_asked_for_until_the_sitemap_says_that_it_changed(ingest, site):
    site.pages["/sitemap.xml"] = site.sitemap(["/help/a"], lastmod="2020-01-01")
    ingest("/sitemap.xml")
    ingest("/sitemap.xml")
    assert [path for path, _ in site.served] == ["/robots.txt", "/sitemap.xml"]
    site.pages |= {"/help/a": "Now 7 days.", "/sitemap.xml": site.sitemap(["/help/a"], lastmod="2020-01-02")}
    assert ingest("/sitemap.xml") == {"help/a": "updated"}


def test_robots_txt_is_honoured_and_names_the_sitemaps(ingest, site):
    site.pages |= {
        "/robots.txt": f"User-agent: *\nDisallow: /*/b$\nCrawl-delay: 0.05\nSitemap: {site.url}/index.xml",
        "/index.xml": f"<sitemapindex><sitemap><loc>{site.url}/pages.xml.gz</loc></sitemap></sitemapindex>",
        "/pages.xml.gz": gzip.compress(site.sitemap(["/help/a", "/help/b", "/moved"]).encode()),
        "/moved": (301, {"Location": "/help/b"}),
    }
    assert ingest("/") == {"help/a": "added", "help/b": "skipped", "moved": "failed"}
    assert "/help/b" not in dict(site.served)
    assert all(later - earlier >= 0.05 for earlier, later in pairwise(site.times))


def test_nothing_is_fetched_from_another_host(ingest, site):
    with Site() as other:
        site.pages |= {
            "/robots.txt": f"Sitemap: {other.url}/sitemap.xml",
            "/sitemap.xml": site.sitemap(["/away", "/near", f"{other.url}/x"]),
            "/away": (302, {"Location": f"{other.url}/y"}),
            "/near": (302, {"Location": "/help/a"}),
        }
        assert ingest("/") == {"away": "failed", "near": "added", f"{other.url}/x": "skipped"}
        assert other.served == []


@pytest.mark.parametrize("path", ["/sitemap.xml", "/robots.txt"])
def test_a_site_that_is_down_removes_nothing(ingest, site, keyword_rig, path):
    ingest("/help")
    site.pages[path] = (500, {})
    with pytest.raises(NotFoundError, match="500"):
        ingest("/help")
    assert keyword_rig.filenames() == ["help/a", "help/b"]


def test_a_page_that_fails_keeps_its_last_good_version(ingest, site, keyword_rig):
    ingest("/help")
    page, site.pages["/help/a"] = site.pages["/help/a"], (503, {})
    assert ingest("/help")["help/a"] == "failed"
    assert keyword_rig.found("refunds") == [("help/a", "They take 14 days.")]
    site.pages["/help/a"] = page
    assert ingest("/help")["help/a"] == "unchanged"


def test_a_site_that_was_cut_short_is_read_on_after_a_restart(ingest, site, keyword_rig):
    ingest("/help")
    site.pages |= {"/help/c": "New.", "/sitemap.xml": site.sitemap(["/help/a", "/help/b", "/help/c"])}
    (source,) = keyword_rig.library.sources()
    job = Job(id="1", source_id=source.id, label=source.location, started_by="ann", started_at=now())
    JobStore(keyword_rig.database).add(job, {}, now() - timedelta(hours=1))
    site.served.clear()
    resume_jobs(keyword_rig.library)
    assert site.served[-3:] == [("/help/a", 304), ("/help/b", 304), ("/help/c", 200)]
    assert keyword_rig.filenames() == ["help/a", "help/b", "help/c"]


def test_the_pages_of_a_sitemap_that_moved_to_another_host_are_kept(ingest, site, keyword_rig):
    def index(*sitemaps):
        return f"<sitemapindex>{''.join(f'<sitemap><loc>{url}</loc></sitemap>' for url in sitemaps)}</sitemapindex>"

    site.pages |= {f"/{name}.xml": site.sitemap([f"/help/{name}"]) for name in "ab"}
    site.pages["/sitemap.xml"] = index("/a.xml", "/b.xml")
    ingest("/help")
    with Site() as other:
        site.pages["/sitemap.xml"] = index("/a.xml", f"{other.url}/b.xml")
        assert ingest("/help") == {"help/a": "unchanged", f"{other.url}/b.xml": "skipped"}
        site.pages |= {"/sitemap.xml": index("/a.xml", "/b.xml"), "/b.xml": (301, {"Location": f"{other.url}/b.xml"})}
        assert ingest("/help") == {"help/a": "unchanged", f"{site.url}/b.xml": "skipped"}
    assert keyword_rig.filenames() == ["help/a", "help/b"]


@pytest.mark.parametrize(
    ("path", "page"),
    [("/users/sign_in", "Please sign in."), ("/gate", 'Hello. <input type="password">'), ("/", "Welcome.")],
)
def test_an_article_is_not_replaced_by_a_sign_in_page(ingest, site, keyword_rig, path, page):
    ingest("/help")
    site.pages |= {"/help/a": (302, {"Location": path}), path: page}
    assert ingest("/help")["help/a"] == "failed"
    assert keyword_rig.found("refunds") == [("help/a", "They take 14 days.")]


def test_a_page_that_is_gone_for_good_is_removed(ingest, site, keyword_rig):
    ingest("/help")
    site.pages["/help/a"] = (410, {})
    assert ingest("/help") == {"help/a": "removed", "help/b": "unchanged"}
    assert ingest("/help") == {"help/a": "skipped", "help/b": "unchanged"}
    assert keyword_rig.filenames() == ["help/b"]


@pytest.mark.parametrize("robots", [(204, {}), (301, {"Location": "/robots.txt"})], ids=["empty", "endless"])
def test_a_robots_txt_without_rules_forbids_nothing(ingest, site, robots):
    site.pages["/robots.txt"] = robots
    assert ingest("/help") == {"help/a": "added", "help/b": "added"}


def test_robots_txt_and_a_plain_sitemap_may_lie_on_another_host(ingest, site):
    with Site() as cdn:
        cdn.pages["/robots.txt"] = f"User-agent: *\nDisallow: /help/b\nSitemap: {cdn.url}/pages.txt"
        cdn.pages["/pages.txt"] = f"{site.url}/help/a\r\n{site.url}/help/b\r\n"
        site.pages |= {"/robots.txt": (301, {"Location": f"{cdn.url}/robots.txt"}), "/sitemap.xml": (404, {})}
        assert ingest("/help") == {"help/a": "added", "help/b": "skipped"}


@pytest.mark.parametrize(
    ("host", "allowed"), [("cdn.example.net", True), ("localhost", False), ("10.0.0.5", False), ("127.1", False)]
)
def test_a_public_site_leads_only_to_public_hosts(host, allowed):
    assert web.may_lead_to(URL("https://help.example.com"), URL(f"http://{host}/sitemap.xml")) == allowed


def test_a_small_help_centre_is_read_beside_a_large_shop(ingest, site, monkeypatch):
    monkeypatch.setattr(sitemap, "MOST_PAGES", 5)
    site.pages["/sitemap.xml"] = site.sitemap([*(f"/shop/{number}" for number in range(9)), "/help/a"])
    assert ingest("/help") == {"help/a": "added"}


@pytest.mark.parametrize(
    ("headers", "tries"),
    [({"Retry-After": "3600"}, 1), ({"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, 1), ({}, 3)],
)
def test_a_site_that_asks_for_fewer_requests_gets_no_more(ingest, site, keyword_rig, monkeypatch, headers, tries):
    monkeypatch.setattr(web, "BACKING_OFF", (0, 0))
    ingest("/help")
    site.pages["/help/a"] = (429, headers)
    assert ingest("/help") == {"help/a": "failed", "help/b": "failed"}
    assert site.served[-tries - 1 :] == [("/sitemap.xml", 200), *[("/help/a", 429)] * tries]
    assert keyword_rig.found("refunds") == [("help/a", "They take 14 days.")]
