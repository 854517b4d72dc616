"""One signal on the terminal."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tocsin.cli import output
from tocsin_common.enums import enum_word
from tocsin_common.rpc.messages import to_json

if TYPE_CHECKING:
    from tocsin.client import Client
    from tocsin.v1 import signals_pb2 as pb

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60
_SENTENCES_A_STORY = 2


def show_signal(client: "Client", signal_id: str, *, stories: int = 10) -> None:
    """A signal with its alerts, counts, history and latest stories (all of them for 0).

    In JSON it is one line: the signal, with its stories under `evidence`.
    """
    signal = client.signal(signal_id)
    latest = list(client.stories(signal.id, limit=stories))
    if output.wants_json():
        output.print_json({**to_json(signal), "evidence": latest})
        return
    output.say(signal.title, bold=True)
    output.show_one(signal, _overview(signal))
    _section("Alerts", [(alert.day, f"{alert.reason}\n“{alert.headline}”") for alert in signal.alerts])
    _section("Counts, as last stated", [_count(count) for count in signal.counts])
    shown = f"The latest {len(latest)} of {signal.stories:,} stories" if len(latest) < signal.stories else "Stories"
    _section(shown, [(story.first.day, _story(story)) for story in latest])
    _section("Triage", history_rows(signal))


def totals_not_of_people(signal: "pb.Signal") -> list[str]:
    """Such as "deaths in animals", for each total that the signal shows."""
    shown = {count.kind: count for count in reversed(signal.counts)}
    host = "plants" if "plant" in signal.hosts else "animals"
    return [f"{kind} in {host}" for kind in sorted(shown) if shown[kind].non_human]


def history_rows(signal: "pb.Signal") -> list[tuple[str, str, str]]:
    return [
        (
            f"{entry.time.ToDatetime():%Y-%m-%d %H:%M} UTC",
            entry.user or "Tocsin",
            "; ".join(filter(None, (enum_word(entry, "status") if entry.status else "", entry.reason, entry.note))),
        )
        for entry in signal.history
    ]


def chart(counts: Sequence[int]) -> tuple[str, int]:
    """A line of bars, and how many counts were added up for each."""
    step = max(math.ceil(len(counts) / _CHART_WIDTH), 1)
    sums = [sum(counts[start : start + step]) for start in range(0, len(counts), step)]
    return "".join(_BARS[math.ceil(len(_BARS) * each / max(sums)) - 1] if each else "·" for each in sums), step


def _overview(signal: "pb.Signal") -> dict[str, object]:
    bars, step = chart([day.stories for day in signal.days])
    places = ", ".join(dict.fromkeys(place.name for place in signal.places[:12]))
    return {
        "Id": signal.id,
        "Withdrawn": "all its documents were deleted or corrected away" if signal.withdrawn else "",
        "Days": " to ".join(dict.fromkeys((signal.first_day, signal.last_day))),
        "Priority": f"{enum_word(signal, 'priority')} ({signal.priority_score})" if signal.priority else "",
        "Status": enum_word(signal, "status"),
        "Stories": f"{signal.stories:,}"
        + (f", in {signal.documents:,} documents" * (signal.documents > signal.stories)),
        "Stories a day" if step == 1 else f"Stories in {step} days": bars if len(bars) > 1 else "",
        "Places": places + " (assumed: no report names it)" * signal.place_assumed,
        "Hosts": signal.hosts,
        "Subtypes": signal.subtypes,
        "Flags": [flag.replace("_", " ") for flag in signal.flags],
        "Sources": [source.name for source in signal.sources[:8] if source.name],
        "Since you looked": "\n".join(signal.news.changes),
    }


def _count(count: "pb.StatedCount") -> tuple[str, str, str]:
    return count.day, f"{count.kind}: {count.value:,}" + " (conflicts)" * count.conflicting, f"“{count.sentence}”"


def _story(story: "pb.Story") -> str:
    first = story.first
    sentences = [" ".join(each.text[each.start : each.end].split()) for each in story.evidence if not each.in_title]
    copies = f"{story.documents:,} documents" if story.documents > 1 else ""
    origin = ", ".join(filter(None, (first.source.name, f"id {first.id or first.key}", copies, first.url)))
    quoted = [f"“{sentence}”" for sentence in sentences[:_SENTENCES_A_STORY] if sentence != first.headline]
    return "\n".join((first.headline, *quoted, f"({origin})"))


def _section(title: str, rows: Sequence[Sequence[str]]) -> None:
    if rows:
        output.say()
        output.say(title, bold=True)
        output.table([], rows)
