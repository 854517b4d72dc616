"""WHO's Disease Outbreak News, as its OData API gives them."""

from collections.abc import Mapping
from typing import Any

from tocsin_common.web.items import Item
from tocsin_common.web.markup import html_to_text
from tocsin_common.web.times import iso_time

_PAGE = "https://www.who.int/emergencies/disease-outbreak-news/item/"
_SECTIONS = ("Summary", "Overview", "Epidemiology", "Response", "Assessment", "Advice")


def is_report_list(answer: Mapping[str, Any]) -> bool:
    """Whether a JSON object is a page of the API."""
    return "diseaseoutbreaknews" in str(answer.get("@odata.context")).lower() and isinstance(answer.get("value"), list)


def report_item(report: Mapping[str, Any]) -> Item:
    """One report. A listing that leaves the sections out gives an item that is not complete."""

    def field(name: str) -> str:
        return value.strip() if isinstance(value := report.get(name), str) else ""

    name = field("UrlName") or field("ItemDefaultUrl").strip("/") or field("DonId")
    title = (report.get("UseOverrideTitle") and field("OverrideTitle")) or field("Title")
    text = "\n\n".join(filter(None, (html_to_text(field(section)) for section in _SECTIONS)))
    return Item(
        id=name or field("Id"),
        title=title,
        text=text,
        url=_PAGE + name if name else "",
        # For many old reports, PublicationDate is the day on which the site was rebuilt.
        published=iso_time(field("PublicationDateAndTime") or field("PublicationDate")),
        complete=bool(text),
    )
