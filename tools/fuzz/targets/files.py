"""The file readers, from bytes to documents. The first byte chooses the file's name."""

import io

from tocsin.readers import Stream, read_documents

_FILES = {
    "a.csv": 'Report\nid;date;title;text\n1;13/02/2024;"Cholera; ""4"" dead";Lusaka\n2;01/02/24 2:30 PM;Flu;"a\nb"\n',
    "a.tsv": "sep=\t\ndate\ttext\tsource kind\trejected_because\n45000\t'=x\tnews\t\nTotal\t3\n",
    "a.jsonl": '{"text": "a\\ud83d", "date": "1/2/2024", "source": {"name": "b", "kind": "news"}, "n": NaN,}\n// c\n',
    "a.json": '{"items": [{"title": ["a"], "id": 1e9, "date": 1700000000, "source": {"country": "ke"}}]}',
    "b.json": '[{"href": "https://example.org", "extended": "a", "tags": "b c", "time": "2024-03-04"}, 3]',
    "c.json": '{"@odata.context": "diseaseoutbreaknews", "value": [{"Title": "a", "Summary": "<p>b&amp;</p>"}]}',
    "a.ris": "TY  - JOUR\nTI  - Cholera\n  in Haiti\nAB  - a\nAU  - Doe, J\nPY  - 2020/03/04/\nER  - \n",
    "a.nbib": "PMID- 1\nTI  - Cholera\n      in Haiti\nDP  - 2020 Mar 4\nLID - 10.1/a [doi]\n",
    "a.ciw": "FN Export\nVR 1.0\nPT J\nTI Cholera\nPD MAR 4\nPY 2020\nER\nEF\n",
    "wos.txt": "PT\tAU\tTI\tPY\nJ\tDoe, J\tCholera\t2020\n",
    "a.xml": "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>a<sub>2</sub>"
    '</ArticleTitle><Abstract><AbstractText Label="b">c</AbstractText></Abstract></Article><!--d--></MedlineCitation>'
    "</PubmedArticle></PubmedArticleSet>",
    "a.html": '<!DOCTYPE NETSCAPE-Bookmark-file-1><meta charset="utf-8"><DT><A HREF="https://example.org" '
    'ADD_DATE="1700000000" TAGS="a,b">c</A><DD>d',
    "a.txt": "title|text\na|b\n",
}
_NAMES = list(_FILES)
SEEDS = [bytes([number]) + content.encode() for number, content in enumerate(_FILES.values())]


def run(data: bytes) -> None:
    file = Stream(_NAMES[sum(data[:1]) % len(_NAMES)], io.BytesIO(data[1:]))
    for _, row in read_documents(file, on_reject=lambda rejection: str(rejection).encode()):
        row.strings("tags")
