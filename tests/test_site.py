"""The blueprint, in a real browser."""

import re
import shutil
from urllib.parse import unquote

import pytest
from conftest import pyharness
from playwright.sync_api import sync_playwright

from pyharness.lean.errors import LeanError
from pyharness.report import markup, site
from pyharness.report.paper_map import Row
from pyharness.report.verification import verify


@pytest.fixture(scope="module")
def built(checkout, tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    done = pyharness("site", checkout.root, "--output", directory)
    assert done.returncode == 0, done.stderr
    return directory


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script>",
        r"$\text{<script>x</script>}$",
        r"$\href{javascript:x}{y}$",
        "[a](javascript:x)",
    ],
)
def test_text_stays_text(text):
    for html in (markup.markdown(text), markup.lean(text)):
        assert "<script" not in html
        assert "href=" not in html


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "empty"),
        ([Row("A", [], "")], "empty"),
        ([Row("A", ["No.such"], "")], "unknown.*No.such"),
    ],
)
def test_a_bad_list_of_declarations_stops_the_build(checkout, monkeypatch, rows, message):
    monkeypatch.setattr(site, "read_map", lambda _: rows)
    with pytest.raises(LeanError, match=message):
        site.Blueprint(checkout, verify(checkout))


def test_every_link_and_image_is_on_disk(built):
    pages = {page.name: page.read_text() for page in built.glob("*.html")}
    for name, html in pages.items():
        assert not re.search(r'(src|<link[^>]*href)="http', html), name
        for path, line in re.findall(
            r'(?:href|src)="(?!http|data:)([^"#]+)(?:#(L&#45;\d+|L-\d+))?', html
        ):
            assert (built / unquote(path)).exists(), (name, path)
            assert not line or f'id="{line.replace("&#45;", "-")}"' in pages[path]


@pytest.mark.parametrize("width", [1280, 375])
def test_in_a_browser(built, width):
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    assert browser, "this test needs chromium or google-chrome on PATH"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser)
        page = chromium.new_page(viewport={"width": width, "height": 800}, offline=True)

        def fits():
            return page.evaluate("document.documentElement.scrollWidth") <= width

        for name in ("graph", "map", "harness", "index"):
            page.goto((built / f"{name}.html").as_uri())
            assert fits(), name
        page.click('a[href="XuMannorRobust.Theorem1Sharp.html"]')
        assert fits()
        assert page.inner_text("h1 .status") == "proved"
        assert page.locator(".scroll math").count() == 2
        assert page.evaluate("document.images[0].naturalWidth") > 0
        page.click("text=XuMannorRobust.Solution.theorem1Sharp")
        assert "theorem theorem1Sharp" in page.inner_text(":target")
