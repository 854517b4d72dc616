import os
import subprocess
import sys

import pytest

from tocsin_common.errors import InvalidArgument, ResourceExhausted
from tocsin_ner.places import OwnPlace, read_geonames
from tocsin_ner.places.index import Index, Row

ENTRY = Row("own:x", "Zorblavia", "town", "KE", "", 1.0, 37.0, 0), {"zorblavia": 3.0}
BUILDER = """
import sys, time
from tocsin_ner.places.index import Index, Row

def entries():
    print("built")
    time.sleep(0.5)
    yield Row("own:x", "Zorblavia", "town", "KE", "", 1.0, 37.0, 0), {"zorblavia": 3.0}

print(Index.cached("shared", entries).named("zorblavia")[0][0].name)
"""


def geonames_line(number, name, code="P\tPPL", aliases="", latitude="2.82"):
    """An invented line in the layout of a GeoNames dump."""
    named = f"{number}\t{name}\t{name}\t{aliases}\t{latitude}\t22.22\t{code}"
    return f"{named}\tCD\t\t25\t\t\t\t0\t\t400\tAfrica/Kinshasa\t2020-01-01\r\n"


@pytest.fixture
def cache(tmp_path, monkeypatch, locator):
    """An empty cache folder, with the built-in gazetteer already open."""
    locator.look_up("Goma")
    monkeypatch.setenv("TOCSIN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize(
    ("name", "id_"),
    [
        ("KE", "KE"),
        ("ke", "KE"),
        ("KEN", "KE"),
        (" kenya ", "KE"),
        ("drc", "CD"),
        ("UK", "GB"),
        ("the Netherlands", "NL"),
        ("Cuba", "CU"),
        ("us-tx", "US-TX"),
        ("Kano State", "NG-KN"),
        ("Paris", "geonames:2988507"),
        ("Paris, Texas", "geonames:4717560"),
        ("paris, TX", "geonames:4717560"),
        ("Paris, Texas, USA", "geonames:4717560"),
        ("geonames:2988507", "geonames:2988507"),
    ],
)
def test_look_up(locator, name, id_):
    assert locator.look_up(name)[0].id == id_


@pytest.mark.parametrize("name", ["", "Zorblavia", "Paris, Zorblavia", "," * 300, "the " * 90, "x" * 10**6, "\0"])
def test_look_up_of_no_place(locator, name):
    assert locator.look_up(name) == []


def test_look_up_within_a_country(locator):
    assert {place.country for place in locator.look_up("Paris", "us")} == {"US"}


def test_countries_have_names_regions_and_centres(locator):
    countries = {place.country: place for place in locator.countries()}
    assert countries.keys() == locator.country_names().keys()
    assert [countries[code].who_region for code in ("KE", "PK", "IN", "ID", "IL", "HT")] == [
        "AFRO", "EMRO", "SEARO", "WPRO", "EURO", "AMRO",
    ]  # fmt: skip
    assert all(place.latitude is not None for place in countries.values() if place.population > 1000)
    for code, names in locator.country_names().items():
        assert all(code in [place.id for place in locator.look_up(name)] for name in names), names


def test_every_alias_of_the_pack_names_a_place(locator):
    assert [id_ for id_, *_ in locator._pack.aliases if not locator.look_up(id_)] == []


def test_an_own_place_is_found_with_its_region(locator):
    own = locator.with_places([OwnPlace("Hope", "ke", 0.1, 40.3, region="Garissa", aliases=("Hope Camp",))])
    (location,) = own.find("Cholera reached Hope Camp.")[1]
    assert (location.place.name, location.place.country, location.place.region) == ("Hope", "KE", "Garissa County")
    assert own.look_up(location.place.id) == [location.place]
    assert own.look_up("Hope")[0] == location.place
    assert location.place not in locator.look_up("Hope")


@pytest.mark.parametrize(
    ("place", "field"),
    [
        (OwnPlace("12", "KE"), "name"),
        (OwnPlace("Hope", "KE", aliases=("x" * 300,)), "name"),
        (OwnPlace("Hope", "Kenya"), "country"),
        (OwnPlace("Hope", "KE", kind="planet"), "kind"),
        (OwnPlace("Hope", "KE", latitude=1.0), "latitude"),
        (OwnPlace("Hope", "KE", 1.0, float("nan")), "longitude"),
        (OwnPlace("Hope", "KE", population=-1), "population"),
    ],
)
def test_a_bad_own_place_is_refused_by_field(place, field):
    with pytest.raises(InvalidArgument) as refusal:
        place.check()
    assert refusal.value.field == field


def test_a_geonames_file_adds_its_settlements(locator, cache):
    lines = [geonames_line(1, "Zorblavia", aliases="Zorblavya"), "\n", geonames_line(2, "Quombe", code="H\tSTM")]
    full = locator.with_places(read_geonames(lines), key="one")
    (location,) = full.find("Ebola was seen in Zorblavya village.")[1]
    assert (location.place.id, location.place.region, location.place.latitude) == ("geonames:1", "Mongala", 2.82)
    assert full.look_up("Quombe") == []
    assert locator.with_places([], key="one").look_up("Zorblavia") == [location.place]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("name,country", "Line 2 has 1 tab-separated"),
        (geonames_line(2, "Quombe", latitude="north"), "Line 2 has no valid"),
    ],
)
def test_a_bad_geonames_line_is_named_and_leaves_no_index(locator, cache, line, message):
    with pytest.raises(InvalidArgument, match=message):
        locator.with_places(read_geonames([geonames_line(1, "Zorblavia"), line]), key="bad")
    assert [path.suffix for path in cache.glob("*/*") if path.suffix != ".lock"] == []


def test_processes_that_start_together_build_the_index_once(cache):
    processes = [
        subprocess.Popen([sys.executable, "-c", BUILDER], stdout=subprocess.PIPE, text=True, env=os.environ)
        for _ in range(3)
    ]
    printed = " ".join(process.communicate()[0] for process in processes).split()
    assert sorted(printed) == ["Zorblavia"] * 3 + ["built"]


@pytest.mark.parametrize("keep", [0, 100, 5000])
def test_a_cut_index_is_built_again(cache, keep):
    Index.cached("cut", lambda: [ENTRY])
    (path,) = cache.glob("*/*.sqlite")
    path.write_bytes(path.read_bytes()[:keep])
    assert Index.cached("cut", lambda: [ENTRY]).named("zorblavia") == [(ENTRY[0], 3.0)]


def test_an_index_that_nobody_opens_goes_at_the_next_build(cache):
    for digest in ("old", "used"):
        Index.cached(digest, lambda: [ENTRY])
    for path in cache.glob("*/*.sqlite"):
        os.utime(path, (0, 0))
    Index.cached("used", list)
    Index.cached("new", list)
    assert {path.stem.partition("-")[2] for path in cache.glob("*/*.sqlite")} == {"used", "new"}


def test_a_cache_that_cannot_be_written_costs_only_time(cache):
    cache.write_text("a file, where the folder should be")
    assert Index.cached("any", lambda: [ENTRY]).with_id("own:x") == ENTRY[0]
    with pytest.raises(ResourceExhausted, match="TOCSIN_CACHE"):
        Index.cached("any", lambda: [ENTRY], can_repeat=False)
