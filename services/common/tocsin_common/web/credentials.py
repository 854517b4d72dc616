"""Keeping the passwords and keys in a feed's address from those who may only read."""

import re
from dataclasses import replace
from urllib.parse import unquote

from tocsin_common.web.items import Item

HIDDEN = "***"

_MIN_KEY_LENGTH = 4
_PARTS = re.compile(r"(?s)(?:([^/?#]*//)(?:([^/]*)@)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?")
# A key may go by any name, so a query's values are hidden unless they are known to say only what the feed is about.
_HARMLESS = re.compile(
    r"(?i)q|s|query|search|terms?|keywords?|tags?|topic|cat|category|section|country|region|lang|language|locale|hl|gl"
    r"|ceid|sf_culture|feed|rss|atom|format|output|type|mode|sort|order|page|limit|count|max|maxrecords|timespan"
)
_SECRET_NAME = re.compile(r"(?i)key(?!word)|token|secret|pass|pwd|auth(?!or)|credential|signature|\bsig\b|app_?id")
_SECRET_IN_PATH = re.compile(r"(?i)(?<=secret:)[^/]+|(?<![a-z\d%])(?=[a-z]*\d)[a-z\d]{20,}|[\da-f]{8}-[\da-f-]{27}")
_RANDOM = re.compile(r"(?i)(?=.*\d)(?=.*[a-z])[\w%:.=~-]{16,}")


def shown_address(url: str) -> str:
    """The address with `HIDDEN` for its password, its query's values and whatever in its path looks like a key."""
    scheme, login, host, path, query = _parts(url)
    user, colon, _ = login.partition(":")
    # A key is often sent as a user's name, with no password or a stand-in for one.
    is_name = colon and not login.endswith(":") and not _RANDOM.fullmatch(user)
    login = login and (f"{user}:{HIDDEN}@" if is_name else f"{HIDDEN}@")
    query = query and "?" + re.sub("[^&;]+", lambda found: _shown_parameter(found[0]), query)
    return f"{scheme}{login}{host}{_SECRET_IN_PATH.sub(HIDDEN, path)}{query}"


class Credentials:
    """The keys in an address, which its server may repeat in links, titles and error pages."""

    def __init__(self, url: str) -> None:
        _, login, _, path, query = _parts(url)
        self._hidden = {f"//{login}@": "//"} if login else {}
        # Only the whole path: what looks like a key in it may be an id, which the items' own links need.
        if (shown := _SECRET_IN_PATH.sub(HIDDEN, path)) != path:
            self._hidden[path] = shown
        for parameter in re.split("[&;]", query):
            name, _, value = parameter.partition("=")
            is_named, is_random = _SECRET_NAME.search(name), _RANDOM.fullmatch(value)
            if len(value) >= _MIN_KEY_LENGTH and (is_named or (is_random and not _HARMLESS.fullmatch(name))):
                self._hidden |= dict.fromkeys((parameter, unquote(parameter)), f"{name}={HIDDEN}")
            if is_named and is_random:
                self._hidden |= dict.fromkeys((value, unquote(value)), HIDDEN)

    def hide(self, text: str) -> str:
        for secret, shown in self._hidden.items():
            text = text.replace(secret, shown)
        return text

    def hide_in(self, item: Item) -> Item:
        hide = self.hide
        return replace(item, id=hide(item.id), title=hide(item.title), text=hide(item.text), url=hide(item.url))


def _parts(url: str) -> tuple[str, ...]:
    """Scheme, login, host, path and query, of a bad address too."""
    found = _PARTS.match(url)
    assert found
    return found.groups("")


def _shown_parameter(parameter: str) -> str:
    name, equals, value = parameter.partition("=")
    if _RANDOM.fullmatch(name):
        return HIDDEN
    is_short = 0 < len(value) < _MIN_KEY_LENGTH and not _SECRET_NAME.search(name)
    if is_short or _HARMLESS.fullmatch(name) or value == "{tag}":
        return parameter
    return f"{name}={HIDDEN}" if equals else HIDDEN
