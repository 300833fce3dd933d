import gzip
from datetime import timedelta
from itertools import pairwise

import pytest

from grounded.app.wiring import now
from grounded.core.callers import LOCAL_USER
from grounded.core.errors import NotFoundError
from grounded.knowledge.library.job_store import JobStore
from grounded.knowledge.library.types import Job
from grounded.knowledge.library.upkeep import resume_jobs
from grounded.knowledge.sources import web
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
