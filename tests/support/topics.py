"""Invented documents for the tests and benchmarks of the topics service, and a local site that serves tagged pages."""

import random
from collections import defaultdict
from datetime import date, timedelta
from html import escape
from urllib.parse import parse_qs, urlsplit

from tests.support.web import WebServer, article

SUBJECTS = {
    "astronomy": "telescope galaxy orbit comet nebula planet eclipse star",
    "baking": "flour oven dough yeast crust butter loaf knead",
    "cycling": "pedal saddle chain tyre helmet gear spoke brake",
    "gardening": "soil compost seedling prune mulch shrub weed spade",
    "sailing": "mast keel harbour rudder anchor tide hull rigging",
}
_FILLER = "morning friend question advice simple usual problem result method reason week answer"
_DETAILS = (
    "clinic market school river village camp harbour district nurses doctors ministry laboratory samples water "
    "rains families farmers traders roads teams supplies tents wards volunteers radio church wells trucks"
)


def tagged_pages(count, seed=0):
    """Rows with id, title, text and tags. Each is about one or two of `SUBJECTS`, whose names it never uses."""
    chance = random.Random(seed)
    rows = []
    for number in range(count):
        tags = chance.sample(sorted(SUBJECTS), chance.choice([1, 1, 2]))
        words = [word for tag in tags for word in chance.choices(SUBJECTS[tag].split(), k=12)]
        words += chance.choices(_FILLER.split(), k=12)
        chance.shuffle(words)
        rows.append(
            {"id": f"{seed}-{number}", "title": " ".join(words[:3]), "text": " ".join(words[3:]) + ".", "tags": tags}
        )
    return rows


def reports(illness, place, days, *, start="2024-03-01"):
    """One report on each of the days, which count from `start`, each in its own words."""
    chance = random.Random(f"{illness} {place}")
    return [
        {
            "id": f"{illness}/{place}/{number}",
            "published": str(date.fromisoformat(start) + timedelta(day)),
            "title": f"{chance.randint(5, 90)} people ill with {illness} in {place}",
            "text": f"Health officials in {place} reported {chance.randint(5, 90)} new cases of {illness} this week. "
            "They spoke of the {}, the {}, the {} and the {}. See https://example.org/news".format(
                *chance.sample(_DETAILS.split(), 4)
            ),
        }
        for number, day in enumerate(days)
    ]


def tag_site(rows, items_a_feed=200):
    """A server with a page for each row, and each tag's feed of summaries at `/feed?tag=TAG`."""
    by_tag, routes = defaultdict(list), {}
    for row in rows:
        routes[f"/pages/{row['id']}"] = article(
            escape(row["title"]), escape(row["text"]), "Tags: " + escape(", ".join(row["tags"]))
        )
        for tag in row["tags"]:
            by_tag[tag].append(row)

    def item(row):
        categories = "".join(f"<category>{escape(tag)}</category>" for tag in row["tags"])
        summary = f"<description>{escape(row['text'][:20])}...</description>"
        return f"<item><title>{escape(row['title'])}</title><link>/pages/{row['id']}</link>{summary}{categories}</item>"

    def feed(handler):
        (tag,) = parse_qs(urlsplit(handler.path).query)["tag"]
        items = "".join(map(item, by_tag[tag][:items_a_feed]))
        return f'<?xml version="1.0"?><rss version="2.0"><channel><title>{escape(tag)}</title>{items}</channel></rss>'

    return WebServer(routes | {"/feed": feed})
