"""A report as HTML and as Markdown. Whatever came from a document or a note is escaped."""

import re
from html import escape

from tocsin.v1.reports_pb2 import DailyReport, ReportSection

_STYLE = (
    "body{max-width:48em;margin:2em auto;padding:0 1em;font:11pt/1.5 system-ui,sans-serif;color:#17212f}"
    "h2{margin-top:1.6em;border-bottom:2px solid #b3281f;break-after:avoid}h3{margin:1em 0 0}a{color:inherit}"
    "p,ul{margin:.2em 0}li{white-space:pre-wrap}article{break-inside:avoid}.facts{color:#566273}"
)
# Markdown's own marks, and the colon and dot by which GitHub's dialect makes links of bare addresses.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~#!@$]|:(?=/)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )", re.IGNORECASE)


def as_html(report: DailyReport) -> str:
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{escape(report.title)}</title><style>{_STYLE}</style><h1>{escape(report.title)}</h1>",
        f"<p><strong>{escape(report.notice)}</strong></p>" if report.notice else "",
        f"<p>{escape(report.summary)}</p>",
    ]
    for section in report.sections:
        parts.append(f"<h2>{escape(section.title)}</h2>")
        for entry in section.entries:
            title = f'<a href="{escape(entry.url)}">{escape(entry.title)}</a>' if entry.url else escape(entry.title)
            lines = "".join(f"<li>{escape(line)}</li>" for line in entry.lines)
            parts.append(
                f'<article><h3>{title}</h3><p class="facts">{escape(entry.facts)}</p><ul>{lines}</ul></article>'
            )
        parts.append(f"<p>{_left_out(section)}</p>" if section.left_out else "")
    return "\n".join(filter(None, parts)) + "\n</html>\n"


def as_markdown(report: DailyReport) -> str:
    blocks = [f"# {report.title}", f"**{_plain(report.notice)}**" if report.notice else "", report.summary]
    for section in report.sections:
        blocks.append(f"## {section.title}")
        for entry in section.entries:
            title = f"[{_plain(entry.title)}](<{entry.url}>)" if entry.url else _plain(entry.title)
            blocks += [f"### {title}", _plain(entry.facts), "\n".join(f"- {_plain(line)}" for line in entry.lines)]
        blocks.append(_left_out(section) if section.left_out else "")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _left_out(section: ReportSection) -> str:
    return f"And {section.left_out:,} more, of lower priority."


def _plain(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
