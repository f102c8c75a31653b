"""Lessons, Chinese, accessibility and the static site."""

import re

import pytest
from huggingface_hub import SpaceCard
from playwright.sync_api import expect

from memories.cli import main
from memories.export.static_site import LOCAL
from memories.phrases import say
from memories.strategies import spec
from memories.teaching import lessons, scenarios
from tests.browser.conftest import (
    add_lane,
    at_turn,
    lane,
    lane_menu,
    open_tab,
    press,
    serious_findings,
    settle,
)
from tests.server import Server


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_lesson_is_completed_in_the_browsers_language(server, visit, language):
    def words(english):
        return say(english).render(language)

    page = visit(server.url, locale={"en": "en-GB", "zh": "zh-CN"}[language])
    name, lesson = "growing-bill", lessons.bundled(language)["growing-bill"]
    page.click("#lessons")
    page.click(f'[role=menuitem][data-name="{name}"]')
    press(page, lesson.options[0].text)
    press(page, words("Skip to the end"))
    press(page, words("Check my lanes"))
    expect(page.locator(".feedback")).to_contain_text(words("Not yet."))

    add_lane(page, "window")
    box = lane(page, len(lesson.lanes) + 1).get_by_role("spinbutton")
    box.fill(str(spec.parse(lesson.solution)[1]["k"]))
    box.press("Enter")
    press(page, words("Check my lanes"))
    expect(page.locator("#lesson .solved")).to_be_visible()
    expect(page.locator("#lesson .solved")).to_contain_text(re.compile(r"window:k=8\D+\d.*token"))


def test_on_a_phone_a_lesson_plays_and_explains_itself_on_screen(server, visit):
    page = visit(server.url + "?lesson=changing-facts", width=390, height=760)
    page.locator(".option").first.click()
    expect(page.locator(".lane .rows-body").last).to_be_in_viewport(ratio=1)
    expect(page.locator(".lane .outcome").last).to_be_in_viewport(ratio=1)
    press(page, "Skip to the end")
    expect(page.locator("#lesson .verdict")).to_be_in_viewport()


def test_a_challenge_about_the_bill_reports_the_bill(server, visit):
    page = visit(server.url + "?lesson=tool-results&guess=1&revealed=1")
    press(page, "Check my lanes")
    expect(page.locator(".feedback")).to_contain_text("needed `HV-90417`")
    add_lane(page, "digest")
    press(page, "Check my lanes")
    expect(page.locator("#lesson .solved")).to_contain_text("with digest: billed as")


@pytest.mark.parametrize("progress", ["", "&guess=2&revealed=1", "&guess=0&turn=7&lane=none"])
def test_a_link_to_a_merged_lesson_starts_its_successor(server, visit, progress):
    page = visit(f"{server.url}?lesson=window-edge{progress}")
    lesson = lessons.bundled("en")["tokens-not-turns"]
    expect(page.locator("#lesson")).to_contain_text(lesson.question)
    expect(page.locator(".lane")).to_have_count(len(lesson.lanes))
    at_turn(page, 1, 8)


def test_a_served_plugin_is_the_first_lane_on_its_exercises_scenario(visit, tmp_path):
    with Server(tmp_path, "--plugin", "assets/workshop/solutions/2_numbers.py") as server:
        page = visit(server.url)
        expect(lane(page, 1)).to_have_attribute("data-spec", "numbers")
        expect(page.locator("#scenario span")).to_have_attribute("data-scenario", "support-call")


def test_the_language_switch_translates_controls_causes_and_errors(server, visit):
    page = visit(server.url)
    press(page, "中文")
    expect(page.locator("#current .user")).to_have_text("我叫什么名字？")
    settle(page)
    page.locator(".block[data-spec]").nth(1).locator(".cell.lost").first.click()
    expect(page.locator("#cause")).to_contain_text("窗口")
    press(page, "你的日志")
    page.locator("dialog textarea").fill('{"a": 1}')
    press(page.locator("dialog"), "导入")
    expect(page.locator("dialog .problem")).to_contain_text("没有找到对话")


@pytest.mark.parametrize(
    ("scheme", "width"), [("light", 1440), ("dark", 1440), ("light", 390), ("dark", 1920)]
)
def test_no_serious_accessibility_findings_and_no_sideways_scrolling(server, visit, scheme, width):
    page = visit(server.url, width=width, color_scheme=scheme)
    settle(page)
    page.locator(".block[data-spec]").nth(2).locator(".cell.lost").first.click()
    press(page, "Quiz all lanes on it")
    expect(page.locator("#quiz table")).to_be_visible()
    page.press("#timeline", "End")
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    open_tab(page, "sweep")
    press(page, "Find out")
    expect(page.locator("#sweep .verdict")).to_contain_text("cheapest")
    for tab in ("sweep", "cost"):
        open_tab(page, tab)
        assert serious_findings(page, f"#{tab}-panel") == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    lane_menu(page, 3, "Settings")
    assert serious_findings(page, "dialog") == []


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(folder)]) == 0
    return folder


def test_the_static_site_has_every_scenario_and_lesson_as_a_working_report(visit, site):
    assert SpaceCard.load(site / "README.md").data.sdk == "static"
    pages = 2 * (len(scenarios.names()) + len(lessons.bundled("en")))
    listed = re.findall(r'<li><a href="([^"]+)"', (site / "index.html").read_text("utf-8"))
    assert len({name for name in listed if (site / name).exists()}) == pages
    page = visit(next(site.glob("lesson-*.en.html")).as_uri(), offline=True)
    page.locator(".option").first.click()
    press(page, "Skip to the end")
    expect(page.locator("#lesson .verdict")).to_be_visible()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_static_page_of_a_merged_lesson_leads_to_its_successor(visit, site, language):
    page = visit((site / f"lesson-window-edge.{language}.html").as_uri(), offline=True)
    expect(page).to_have_url((site / f"lesson-tokens-not-turns.{language}.html").as_uri())


def test_a_static_lesson_links_to_its_challenge_the_next_lesson_and_the_index(visit, site):
    first, second, *_ = lessons.bundled("en")
    page = visit((site / f"lesson-{first}.en.html").as_uri(), offline=True)
    page.locator(".option").first.click()
    press(page, "Skip to the end")
    expect(page.get_by_role("link", name="Play this challenge")).to_have_attribute(
        "href", f"{LOCAL}/?lesson={first}&lang=en"
    )
    page.get_by_role("link", name="Next lesson").click()
    expect(page.locator("#lesson h2")).to_have_text(lessons.bundled("en")[second].title)
    page.get_by_role("link", name="All lessons and scenarios").click()
    expect(page).to_have_url((site / "index.html").as_uri())
