"""An analyst's morning: see what is new, check the evidence, decide."""

import re

from playwright.sync_api import expect

from tests.support.web import WebServer
from tocsin import Client
from tocsin.stack import run_stack


def results(page):
    return page.locator("a.result")


def open_signal(visit, query, **options):
    page = visit(f"search?q={query}", **options)
    with page.expect_response("**/MarkSignalSeen"):  # the page does not wait for it
        results(page).first.click()
    expect(page.get_by_role("heading", name="Triage")).to_be_visible()
    return page


def test_it_opens_on_what_is_new_by_priority(visit):
    page = visit()
    expect(page.get_by_role("link", name="New or escalated")).to_have_attribute("aria-current", "true")
    expect(page.locator("tbody tr").first).to_contain_text("High")
    expect(page.locator("tbody")).to_contain_text("Marburg")
    expect(page.locator("tbody")).not_to_contain_text("Madagascar")


def test_from_search_to_report_by_keyboard_alone(visit):
    page = visit(user="Zoë")
    page.keyboard.press("/")
    page.keyboard.insert_text("marb")  # at once, so that no later list of names replaces the one that is chosen from
    expect(page.get_by_role("option").first).to_contain_text(re.compile("marburg", re.I))
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(results(page)).to_have_text(["Marburg virus disease in Uganda"])
    for key in ("Tab", "j", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("blockquote .entity.location").first).to_be_visible()
    expect(page.get_by_role("heading", name="Why it was raised")).to_be_visible()
    page.keyboard.press("n")
    page.keyboard.type("Confirmed by the laboratory.")
    for key in ("Tab", "v"):
        page.keyboard.press(key)
    expect(page.locator(".history li").first).to_contain_text(re.compile("Zoë.*Verified.*by the laboratory"))
    page.get_by_role("link", name="Report", exact=True).press("Enter")
    expect(page.locator(".paper h3:text('Verified') + article")).to_contain_text(
        re.compile("Marburg.*by the laboratory")
    )
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").press("Enter")
    assert "Zoë set it to verified" in download.value.path().read_text("utf-8")


def test_a_search_is_downloaded_saved_and_opened_again(visit):
    page = visit("search?q=cholera&f.country=MW")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert ["Malawi" in line for line in download.value.path().read_text("utf-8").splitlines()] == [False, True]
    with WebServer({"/": b""}) as receiver:
        page.get_by_role("button", name="Save this search").click()
        page.get_by_role("dialog").get_by_label("Name").fill("malawi")
        page.get_by_label("Webhook").fill(receiver.url("/"))
        page.keyboard.press("Enter")
        expect(page.get_by_label("Secret")).to_have_value(re.compile("^whsec_"))
        page.get_by_role("button", name="Done").click()
        page.get_by_role("link", name="Saved").click()
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_role("status")).to_contain_text("Delivered to 1 receiver")
    page.get_by_role("link", name="malawi").click()
    expect(results(page)).to_have_text(["Cholera in Malawi"])


def test_facets_sorting_and_time_live_in_the_address(visit):
    page = visit("search?scope=all")
    for country in ("Mozambique", "Malawi"):
        page.get_by_role("combobox").fill(country[:4])
        page.get_by_role("option", name=country).first.click()
        expect(page.get_by_role("button", name=f"Country: {country}")).to_be_visible()
    page.get_by_role("checkbox", name=re.compile(r"^Cholera \d")).check()
    expect(page.get_by_role("button", name="Condition: Cholera", exact=False)).to_be_visible()
    for order in ("descending", "ascending"):
        page.get_by_role("link", name="Cases").click()
        expect(page.get_by_role("columnheader", name="Cases")).to_have_attribute("aria-sort", order)
    shared = visit(page.url.partition("#/")[2])
    expect(results(shared)).to_have_text(["Cholera in Malawi", "Cholera in Mozambique"])

    box = shared.locator("svg.histogram").bounding_box()
    shared.mouse.move(box["x"] + 30, box["y"] + 80)
    shared.mouse.down()
    shared.mouse.move(box["x"] + box["width"] / 2, box["y"] + 80)
    shared.mouse.up()
    expect(results(shared)).to_have_text(["Cholera in Mozambique"])
    assert "since=" in shared.url and "until=" in shared.url


def test_the_map_filters_by_marker_and_by_area(visit):
    page = visit("search?scope=all")
    page.get_by_role("button", name=re.compile("^Quetta")).click()
    page.locator(".popup").get_by_role("button", name="Zoom in").click()
    page.get_by_role("button", name="Only this area").click()
    expect(page.locator("tbody")).not_to_contain_text("Peru")
    page.get_by_role("button", name=re.compile("^Quetta")).press("Enter")
    page.keyboard.press("Enter")
    expect(results(page)).to_have_text([re.compile("Polio.* in Pakistan")])


def test_documents_page_forward_and_back(visit):
    page = visit("search?scope=documents")
    first = results(page).all_text_contents()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".pager")).to_contain_text("26–50")
    page.get_by_role("link", name="Previous").click()
    expect(results(page)).to_have_text(first)


def test_a_second_analyst_never_overwrites_the_first_unseen(visit):
    first, second = (open_signal(visit, "nipah", user=name) for name in ("First", "Second"))
    first.get_by_role("button", name="Watch").click()
    expect(first.locator(".history")).to_contain_text("Watching")
    second.get_by_label("Note").fill("My note")
    second.get_by_role("button", name="Close", exact=True).click()
    expect(second.get_by_role("alert")).to_contain_text("First changed this signal")
    expect(second.get_by_role("button", name="Watch")).to_have_attribute("aria-pressed", "true")
    expect(second.get_by_label("Note")).to_have_value("My note")
    second.get_by_role("button", name="Dismiss").click()
    second.get_by_label("Reason").fill("already known")
    second.keyboard.press("Enter")
    expect(second.locator(".history li")).to_have_count(2)


def test_a_story_can_be_moved_dropped_and_restored_and_others_see_what_changed(visit, installation):
    page = open_signal(visit, "measles")
    stories = page.locator(".story")
    count = stories.count()
    page.get_by_role("button", name="Not relevant").first.click()
    expect(stories).to_have_count(count - 1)
    other = open_signal(visit, "measles", user="Other")
    page.get_by_role("button", name="Undo").click()
    expect(stories).to_have_count(count)
    other.reload()
    expect(other.locator(".callout")).to_contain_text("Since you last looked")

    page.get_by_role("button", name="Change place or condition").last.click()
    page.get_by_label("The right place").fill("Hungary")
    page.keyboard.press("Enter")
    expect(stories).to_have_count(count - 1)
    with Client(installation.gateway) as client:
        assert {signal.country for signal in client.signals("measles")} == {"RO", "HU"}


def test_copies_are_folded_and_words_can_be_removed_or_searched(visit):
    page = open_signal(visit, "cholera mozambique")
    page.get_by_text("1 copy").last.click()
    expect(page.locator(".story details[open] li")).to_contain_text("Cholera kills 4")
    page.locator(".cloud").get_by_role("button", name="cholera").click()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".cloud")).not_to_contain_text("cholera")
    page.get_by_role("button", name="Entities").click()
    page.locator(".cloud").get_by_role("button", name="Beira").click()
    page.get_by_role("link", name="Search").click()
    expect(results(page)).to_have_text(["Cholera in Mozambique"])


def test_an_empty_installation_says_what_to_do_and_an_upload_stays_text(visit, tmp_path):
    markup = "<img src=x onerror=alert(1)> 🦠 Cholera kills 12 in Zambia"
    file = tmp_path / "export.csv"
    file.write_text(
        f"Date;Title;Text;URL\n4 March 2020;{markup};{markup}.;javascript:alert(1)\n;Undated;Text;\n", "utf-8"
    )
    with run_stack(tmp_path / "data", environment={"TOCSIN_LOG_LEVEL": "warning"}) as stack:
        page = visit(console=stack.console)
        expect(page.get_by_role("link", name="Add sources")).to_be_visible()
        page.locator("main").get_by_role("link", name="Add a file").click()
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_role("table", name="Preview")).to_contain_text("4 Mar 2020")
        expect(page.get_by_role("table", name="Rejected rows")).to_contain_text("date")
        page.get_by_role("button", name="Add all its documents").click()
        page.get_by_role("link", name="See the signals").click()
        expect(page.locator(".callout")).to_contain_text("the latest there are")
        results(page).click()
        expect(page.locator(".story")).to_contain_text(markup)
        expect(page.locator(".story .entity.condition").first).to_have_text("Cholera")
        expect(page.locator("main img, a[href^='javascript']")).to_have_count(0)
