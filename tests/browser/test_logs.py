"""From a file of logs to a line of middleware."""

import json

from playwright.sync_api import expect

from memories.cli import main
from tests.agent_logs import UNREADABLE, log, write
from tests.browser.conftest import open_tab, press, serious_findings


def upload(page, path):
    press(page, "Your own logs")
    page.get_by_label("Choose a file").set_input_files(path)
    page.wait_for_selector(".chats button")


def test_all_chats_give_a_line_to_paste_and_lead_to_the_moment_of_a_miss(
    server, visit, tmp_path, capsys
):
    file = write(tmp_path, [log(0), UNREADABLE, log(1), log(5)])
    main(["compare", str(file), "--all", "--json"])
    expected = json.loads(capsys.readouterr().out)
    page = visit(server.url, permissions=["clipboard-read", "clipboard-write"])
    upload(page, file)
    press(page, "Compare all 3")
    press(page.locator("#logs"), "Copy")
    assert page.evaluate("navigator.clipboard.readText()") == expected["middleware"]
    assert serious_findings(page, "#logs") == []

    page.reload()
    open_tab(page, "logs")
    page.locator(".worst button").first.click()
    worst = next(lane["worst"][0] for lane in expected["lanes"] if lane["worst"])
    expect(page.locator(".position")).to_contain_text(f"Turn {worst['turn']} of")
    expect(page.locator('.lane[data-spec="clear_tools:keep=3"]')).to_contain_text("was cleared")
    open_tab(page, "logs")
    press(page, "Forget the file")
    expect(page.locator("#logs-compare")).to_be_empty()


def test_the_picker_finds_one_of_thousands_by_keyboard_on_a_phone(server, visit, tmp_path):
    chats = [
        {
            "turns": [
                {"user": f"<b>Topic</b> t{n}x", "assistant": "OK", "at": f"{2000 + n % 25}-03-01"}
            ]
        }
        for n in range(3_000)
    ]
    page = visit(server.url, 390, 800)
    upload(page, write(tmp_path, chats))
    assert page.locator(".chats button").count() < 200
    assert serious_findings(page, "dialog") == []
    page.keyboard.type("2024-03 t29")
    expect(page.locator("dialog [type=submit]")).to_have_text("Compare these 5")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#scenario")).to_contain_text("<b>Topic</b> t2924x")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.click("#scenario")
    page.get_by_role("menuitem", name="Conversations in your file").click()
    expect(page.locator("dialog")).to_contain_text("The file holds 3,000 conversations")


def test_the_report_has_the_totals(visit, tmp_path):
    file, out = write(tmp_path, [log(0), log(1)]), tmp_path / "report.html"
    assert main(["compare", str(file), "--all", "--html", str(out)]) == 0
    page = visit(out.as_uri())
    open_tab(page, "sweep")
    expect(page.locator("#sweep")).to_contain_text("Totals over 2 conversations")
    expect(page.locator("#sweep tbody tr")).to_have_count(4)
