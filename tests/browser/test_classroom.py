"""Lessons, Chinese, accessibility and the static site."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from huggingface_hub import SpaceCard
from playwright.sync_api import expect

from memories.cli import main
from memories.phrases import say
from memories.strategies import spec
from memories.teaching import lessons, scenarios
from tests.browser.conftest import lane, press, settle
from tests.server import Server


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_lesson_is_completed_in_the_browsers_language(server, visit, language):
    def words(english):
        return say(english).render(language)

    page = visit(server.url, locale={"en": "en-GB", "zh": "zh-CN"}[language])
    name, lesson = "window-edge", lessons.bundled(language)["window-edge"]
    page.select_option("#lessons", name)
    press(page, lesson.options[0].text)
    press(page, words("Skip to the end"))
    press(page, words("Check my lanes"))
    expect(page.locator(".feedback")).to_contain_text(words("Not yet."))

    page.select_option("#add-lane", "window")
    box = lane(page, len(lesson.lanes) + 1).get_by_role("spinbutton")
    box.fill(str(spec.parse(lesson.solution)[1]["k"]))
    box.press("Enter")
    press(page, words("Check my lanes"))
    expect(page.locator("#lesson .solved")).to_be_visible()
    expect(page.locator("#lesson .solved")).to_contain_text(re.compile(r"window:k=8\D+\d.*token"))


def test_on_a_phone_a_lesson_plays_and_explains_itself_on_screen(server, visit):
    page = visit(server.url + "?lesson=window-edge", width=390, height=760)
    page.locator(".option").first.click()
    expect(page.locator(".digest .strip").last).to_be_in_viewport(ratio=1)
    press(page, "Skip to the end")
    expect(page.locator("#lesson .verdict")).to_be_in_viewport()


def test_a_served_plugin_is_the_first_lane_on_its_exercises_scenario(visit, tmp_path):
    with Server(tmp_path, "--plugin", "assets/workshop/solutions/2_numbers.py") as server:
        page = visit(server.url)
        expect(lane(page, 1)).to_have_attribute("data-spec", "numbers")
        expect(page.locator("#scenario")).to_have_value("support-call")


def test_the_language_switch_translates_controls_causes_and_errors(server, visit):
    page = visit(server.url)
    press(page, "中文")
    expect(page.locator("#current .user")).to_have_text("我叫什么名字？")
    settle(page)
    page.locator(".block[data-spec]").nth(1).locator(".cell.lost").first.click()
    expect(page.locator("#cause")).to_contain_text("窗口")
    press(page, "导入")
    page.locator("dialog textarea").fill('{"a": 1}')
    press(page.locator("dialog"), "导入")
    expect(page.locator("dialog .problem")).to_contain_text("没有找到对话")


@pytest.mark.parametrize(
    ("scheme", "width"), [("light", 1440), ("dark", 1440), ("light", 390), ("dark", 1920)]
)
def test_no_serious_accessibility_findings_and_no_sideways_scrolling(server, visit, scheme, width):
    def serious():
        violations = Axe().run(page).response["violations"]
        return [
            (v["id"], v["nodes"][0]["html"])
            for v in violations
            if v["impact"] in ("serious", "critical")
        ]

    page = visit(server.url, width=width, color_scheme=scheme)
    settle(page)
    page.locator(".block[data-spec]").nth(2).locator(".cell.lost").first.click()
    press(page, "Quiz all lanes on it")
    press(page, "Find out")
    expect(page.locator("#sweep .verdict")).to_contain_text("cheapest")
    page.press("#timeline", "End")
    assert serious() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    press(page, "Settings of lane 3")
    assert serious() == []


def test_the_static_site_has_every_scenario_and_lesson_as_a_working_report(visit, tmp_path):
    assert main(["site", str(tmp_path)]) == 0
    assert SpaceCard.load(tmp_path / "README.md").data.sdk == "static"
    pages = 2 * (len(scenarios.names()) + len(lessons.bundled("en")))
    assert (tmp_path / "index.html").read_text("utf-8").count("<a href") == pages
    page = visit(next(tmp_path.glob("lesson-*.en.html")).as_uri(), offline=True)
    page.locator(".option").first.click()
    press(page, "Skip to the end")
    expect(page.locator("#lesson .verdict")).to_be_visible()
