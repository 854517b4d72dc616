"""The other pages, and what holds for every page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.commands import write_jsonl
from tests.support.outages import down
from tests.support.samples import CHOLERA
from tests.support.waiting import eventually
from tests.support.web import WebServer
from tocsin import Client
from tocsin.stack import run_stack

NOTE = "Admitted with acute appendicitis and essential hypertension. No evidence of pneumonia."


def test_a_pasted_text_shows_entities_events_and_the_verdict(visit, accessibility_faults):
    page = visit("read")
    page.get_by_label("Text", exact=True).fill("Bird flu has killed 2 farmers in Cambodia.")
    page.get_by_role("button", name="Read it").click()
    expect(page.get_by_role("table", name="Events")).to_contain_text(re.compile("Avian influenza.*Cambodia.*2"))
    expect(page.locator(".badge.verified")).to_have_text("Relevant")
    assert accessibility_faults(page) == []


def test_a_search_goes_on_without_ner_and_says_what_it_misses(visit, installation):
    with down(installation, "ner"):
        page = visit("search?q=cholera")
        expect(page.get_by_role("alert")).to_contain_text("found only as typed")
        expect(page.locator("a.result").first).to_contain_text("Cholera")
    expect(page := visit("search?q=cholera").locator("main")).to_contain_text("Cholera")
    expect(page.get_by_role("alert")).to_have_count(0)


def hold(page, method):
    """The requests to a method, which wait until the test lets each go on."""
    held = []
    page.route(f"**/{method}", lambda route: held.append(route))
    return lambda: eventually(lambda: page.wait_for_timeout(1) or held) and held.pop(0)


def test_a_late_list_of_names_keeps_the_one_that_was_chosen(visit):
    page = visit("search")
    page.get_by_role("combobox", name="Search").fill("chol")
    chosen = page.get_by_role("option", selected=True)
    expect(page.get_by_role("option").first).to_contain_text("cholera", ignore_case=True)
    next_request = hold(page, "CompleteName")
    page.keyboard.type("e")
    page.keyboard.press("ArrowDown")
    names = [{"facet": "condition", "value": name, "label": name} for name in ("cholecystitis", "cholera")]
    next_request().fulfill(json={"completions": names})
    expect(page.get_by_role("option").first).to_contain_text("cholecystitis")
    expect(chosen).to_contain_text("cholera")


def test_a_change_that_is_made_during_a_preview_is_previewed_too(visit, tmp_path):
    page = visit("upload")
    next_request = hold(page, "ReadFile")
    page.locator("input[type=file]").set_input_files(write_jsonl(tmp_path / "news.jsonl", CHOLERA))
    first = next_request()
    page.get_by_label("Source", exact=True).fill("Invented radio")
    page.keyboard.press("Tab")
    first.continue_()
    next_request().continue_()
    expect(page.get_by_role("table", name="Preview")).to_contain_text("Invented radio")


def test_a_file_with_no_dates_is_told_which_field_gives_one(visit, tmp_path):
    (file := tmp_path / "bulletin.txt").write_text("An invented bulletin.")
    page = visit("upload")
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("table", name="Rejected rows")).to_contain_text("“Date column”, or “Date if none”")
    expect(page.get_by_label("Kind")).to_have_value("SOURCE_KIND_UNSPECIFIED")
    page.get_by_label("Date if none").fill("2024-03-04")
    expect(page.get_by_role("table", name="Preview")).to_contain_text("4 Mar 2024")


def test_deaths_of_animals_are_not_shown_as_peoples(visit):
    page = visit("search?q=anthrax")
    expect(page.locator("td[data-title=Deaths]")).to_contain_text("in animals")
    page.locator("a.result").click()
    expect(page.locator(".figures")).to_contain_text("Deaths in animals")


def test_a_note_is_coded_in_the_tree_with_its_evidence(visit, accessibility_faults):
    page = visit("coding")
    page.get_by_label("Note").fill(NOTE)
    page.get_by_role("button", name="Suggest codes").click()
    page.locator(".tree").get_by_role("button", name="401.9").click(timeout=120_000)
    expect(page.locator(".prose mark")).to_have_text(["essential hypertension"])
    expect(page.locator(".tree").first).to_contain_text("390-459")
    expect(page.locator(".tree").first).not_to_contain_text("neumonia")
    assert accessibility_faults(page) == []


def test_a_file_is_labelled_by_keyboard_and_trains_a_filter(visit, tmp_path, accessibility_faults):
    rows = [
        {"text": f"{what}, on day {n}."} for n in range(30) for what in ("I am ill with fever", "The match was fun")
    ]
    rows[0]["date"] = "01/02/2024"
    rows.append({"text": ""})
    page = visit("labelling")
    page.get_by_role("button", name="Label a file").click()
    page.get_by_label("Name").fill("by-keyboard")
    page.get_by_label("File of documents").set_input_files(write_jsonl(tmp_path / "posts.jsonl", rows))
    page.get_by_role("button", name="Create").click()
    expect(page.locator("main progress")).to_be_visible(timeout=120_000)
    for done in range(20):
        expect(page.locator(".facts")).to_contain_text(f"Settled{done} of 60", timeout=120_000)
        expect(page.locator("button[aria-busy]")).to_have_count(0)
        page.keyboard.press("y" if "ill" in page.locator(".item .prose").inner_text() else "n")
    expect(page.get_by_role("img", name="labels: F1")).to_be_visible()
    assert accessibility_faults(page) == []

    page.get_by_role("button", name="Train a filter").click()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("by-keyboard@1", timeout=120_000)
    page.get_by_role("link", name="Models").click()
    page.get_by_role("link", name="by-keyboard@1").click()
    expect(page.locator(".badge.verified")).to_have_text("In use")


def test_clusters_are_browsed_rated_steered_and_run_again(visit, accessibility_faults):
    page = visit("clusters")
    page.get_by_role("button", name="Cluster a search").click()
    page.get_by_label("Name").fill("recent")
    page.get_by_role("button", name="Run", exact=True).click()
    cholera = page.locator("section.card", has=page.get_by_role("heading", name=re.compile("cholera", re.I))).first
    cholera.get_by_role("button", name="Rate").click(timeout=120_000)
    assert {one.input_value() for one in page.get_by_role("dialog").locator("select").all()} == {""}
    page.get_by_label("How much sense").select_option("5")
    page.get_by_label("How well does this fit").first.select_option("4")
    page.get_by_role("button", name="Save").click()
    expect(cholera).to_contain_text("1 rating")
    cholera.locator(".cloud").get_by_role("button", name=re.compile("^beira$", re.I)).click()
    cholera.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("button", name=re.compile("Without beira", re.I))).to_be_visible()
    page.get_by_label("Pruning").select_option("CLUSTER_PRUNING_NONE")
    expect(page.get_by_role("heading", name=re.compile("measles", re.I))).to_be_visible()
    page.get_by_role("button", name="Run again").click()
    expect(page.locator(".heading.page")).to_contain_text("Run 2", timeout=120_000)
    assert accessibility_faults(page) == []


@pytest.mark.parametrize("width", [1400, 390])
def test_every_page_is_accessible_and_fits_the_window(visit, accessibility_faults, width):
    page = visit(width=width)
    addresses = [link.get_attribute("href") for link in [*page.locator("#nav a").all(), page.locator("a.result").first]]
    documents = visit("search?scope=documents&q=cholera")
    addresses += [f"#{documents.url.partition('#')[2]}", documents.locator("a.result").first.get_attribute("href")]
    for address in [*addresses, "#/upload"]:
        page.evaluate("address => new Promise(done => { location.hash = address; setTimeout(done, 50) })", address)
        assert accessibility_faults(page) == [], address
        assert "cannot be shown" not in page.locator("main").inner_text(), address
        assert page.evaluate("() => document.documentElement.scrollWidth") <= width, address


def test_a_feed_is_added_polled_paused_and_removed(visit, accessibility_faults):
    feed = b"""<rss version="2.0"><channel><title>Local news</title><item><guid>1</guid><title>A quiet day</title>
        <pubDate>Mon, 04 Mar 2024 08:00:00 GMT</pubDate></item></channel></rss>"""
    with WebServer({"/feed": feed}) as server:
        page = visit("sources")
        page.get_by_role("button", name="Add a feed").click()
        page.get_by_role("textbox", name="Address").fill(server.url("/feed"))
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Poll now").click()
        expect(page.get_by_role("link", name="Local news")).to_be_visible()
        page.get_by_role("button", name="Pause").click()
        expect(page.locator("tbody .badge")).to_have_text("Paused")
        assert accessibility_faults(page) == []
        page.get_by_role("button", name="Remove").click()
        page.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(page.get_by_role("heading", name="no sources yet")).to_be_visible()


def test_the_first_key_locks_the_console_but_not_the_owners_commands(visit, tmp_path):
    with run_stack(tmp_path, environment={"TOCSIN_LOG_LEVEL": "warning"}) as stack, Client(data=tmp_path) as owner:
        key = owner.create_key("duty-officer", "analyst").secret
        page = visit(console=stack.console)
        page.get_by_label("Your key").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("unknown or revoked")
        page.get_by_label("Your key").fill(key)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="duty-officer")).to_be_visible()
        owner.revoke_key("duty-officer")
        page.get_by_role("link", name="Models").click()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
