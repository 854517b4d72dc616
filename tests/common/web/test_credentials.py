"""What is shown of an address. Every key here is invented."""

import pytest

from tocsin_common.web.credentials import Credentials, shown_address

KEY = "a1b2c3d4" * 3


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://me:p@ss@a.test/rss", "https://me:***@a.test/rss"),
        (f"https://{KEY}@a.test/rss", "https://***@a.test/rss"),
        (f"https://{KEY}:x@a.test/rss", "https://***@a.test/rss"),
        ("https://a.test/rss?q=bird+flu&u=hunter2;page=2&n=50", "https://a.test/rss?q=bird+flu&u=***;page=2&n=50"),
        (f"https://a.test/rss?{KEY}", "https://a.test/rss?***"),
        (f"https://a.test/rss?{KEY}==", "https://a.test/rss?***"),
        (f"https://a.test/private/{KEY}.xml", "https://a.test/private/***.xml"),
        ("https://a.test/secret:abc/t:{tag}?t={tag}", "https://a.test/secret:***/t:{tag}?t={tag}"),
        ("a.test/rss?token=abc", "a.test/rss?token=***"),
        (
            "https://a.test/2024/h5n1-outbreaks-in-dairy-cattle/rss",
            "https://a.test/2024/h5n1-outbreaks-in-dairy-cattle/rss",
        ),
    ],
)
def test_an_address_is_shown_without_its_keys(address, shown):
    assert shown_address(address) == shown


def test_only_keys_are_taken_out_of_a_feeds_text():
    credentials = Credentials(f"https://a.test/rss?key=cholera&author=Smith&desk=health&token={KEY}")
    text = "Smith on cholera, at /1?desk=health&author=Smith"
    assert credentials.hide(f"{text}&key=cholera, for {KEY}") == f"{text}&key=***, for ***"


def test_a_key_in_the_path_is_taken_out_of_links_to_the_feed_itself():
    hide = Credentials(f"https://a.test/private/{KEY}.xml").hide
    assert hide(f"https://a.test/private/{KEY}.xml#2") == "https://a.test/private/***.xml#2"
    assert hide(f"https://a.test/channel/{KEY}/2") == f"https://a.test/channel/{KEY}/2"
