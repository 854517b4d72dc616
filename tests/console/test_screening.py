"""Screening in the browser."""

from playwright.sync_api import expect

from tests.support.abstracts import abstracts
from tests.support.commands import write_jsonl


def test_a_project_is_made_screened_by_keyboard_and_exported(visit, accessibility_faults, tmp_path):
    file = write_jsonl(tmp_path / "search.jsonl", abstracts("other", 30) + abstracts("toxicology", 10))
    page = visit("screening")
    page.get_by_role("button", name="New project").click()
    page.get_by_label("Name").fill("lungs")
    page.get_by_label("Criteria").fill("Toxicity of inhalation in the lung tissue of rats and mice")
    page.get_by_label("Results of the search").set_input_files(file)
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".item h3 mark").first).to_be_visible()
    for number, key in enumerate("yyn", 1):
        expect(page.locator(".item h3")).to_contain_text("tox0x")
        page.keyboard.press(key)
        expect(page.get_by_text(f"{number} of 40 screened")).to_be_visible()
    page.keyboard.press("r")
    page.get_by_role("dialog").get_by_label("Reason").fill("<b>No dose</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Reasons: <b>No dose</b> (1)")).to_be_visible()
    expect(page.get_by_role("img", name="After 4 records")).to_be_visible()
    page.get_by_label("Words to find").fill("oth0x29")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Open").click()
    expect(page.locator(".item h3")).to_contain_text("oth0x29")
    page.keyboard.press("n")
    expect(page.get_by_text("5 of 40 screened")).to_be_visible()
    expect(page.locator("tbody .badge")).to_have_text("Excluded")
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text().count("excluded at abstract") == 3
