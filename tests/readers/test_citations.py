"""All records here are invented."""

import pytest

from tests.support.reading import read
from tocsin.readers.citations import to_ris

RIS = """1.
TY  - JOUR
AU  - Ames, A.
AU  - Bell, B.
T1  - "Wells" and cholera
AB  - Wells were tested.
AB  - Copyright of the publisher.
PY  - 2024///
DO  - 10.1000/1
KW  - water
cholera
C7  - e12
ER  -

2.
TY  - JOUR
TI  - No abstract
ER  -
"""
NBIB = """
PMID- 1
DP  - 2024 Spring
TI  - "Wells" and
      cholera
LID - 10.1000/1 [doi]
AB  - Wells were
      tested.
FAU - Ames, A.
FAU - Bell, B.

PMID- 2
TI  - No abstract
"""
XML = """<?xml version="1.0"?><!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "missing.dtd"><PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><Journal><JournalIssue><PubDate><Year>2024</Year></PubDate>
</JournalIssue></Journal><ArticleTitle>"Wells" and <i>chol</i>era</ArticleTitle>
<ELocationID EIdType="doi">10.1000/1</ELocationID><Abstract><AbstractText>Wells were tested.</AbstractText></Abstract>
<AuthorList><Author><LastName>Ames</LastName><ForeName>A.</ForeName></Author>
<Author><LastName>Bell</LastName><ForeName>B.</ForeName></Author></AuthorList></Article>
</MedlineCitation></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>2</PMID><ArticleTitle>No abstract</ArticleTitle></BookDocument>
</PubmedBookArticle>
</PubmedArticleSet>"""
WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Ames, A.
   Bell, B.
TI "Wells" and
   cholera
AB Wells were tested.
PY 2024
DI 10.1000/1
ER

PT J
TI No abstract
ER

EF"""
WOS_TABLE = """PT\tAU\tTI\tID\tAB\tPY\tDI
J\tAmes, A.; Bell, B.\t"Wells" and cholera\tWATER\tWells were tested.\t2024\t10.1000/1\t
J\t\tNo abstract\t\t\t\t\t
"""
CSV = '''Title,Authors,Abstract Note,Publication Year,Date,DOI
"""Wells"" and cholera","Ames, A.; Bell, B.",Wells were tested.,2024,Spring,10.1000/1
No abstract,,,,,
'''


@pytest.mark.parametrize(
    "content", [RIS, NBIB, XML, WOS, WOS_TABLE, CSV], ids=["ris", "nbib", "xml", "wos", "tab", "csv"]
)
def test_every_export_gives_the_same_citations_and_can_be_written_as_ris(content):
    documents, rows, rejected = read("export.txt", content)
    expected = [('"Wells" and cholera', "Wells were tested."), ("No abstract", "")]
    assert ([(document.title, document.text) for document in documents], rejected) == (expected, [])
    again, (row, _), _ = read("again.ris", "".join(to_ris(row.fields) for row in rows))
    assert [(document.title, document.text) for document in again] == expected
    assert [row.get(name) for name in ("authors", "year", "doi")] == [["Ames, A.", "Bell, B."], "2024", "10.1000/1"]


def test_ris_is_written_again_with_every_tag():
    row = read("a.ris", RIS)[1][0]
    written = to_ris(row.fields, {"N1": "Included\nER  - "})
    assert written == RIS[3 : RIS.index("ER")] + "N1  - Included\n ER  - \nER  - \n\n"
    assert row.get("keywords") == ["water", "cholera"]


def test_a_record_with_no_end_tag_is_kept():
    assert len(read("a.ris", RIS.replace("ER  -\n", ""))[0]) == 2


def test_xml_entities_are_not_expanded(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    declared = XML.replace('"missing.dtd"', f'"missing.dtd" [<!ENTITY s SYSTEM "{secret.as_uri()}">]')
    documents, _, _ = read("a.xml", declared.replace("No abstract", "No &s;"))
    assert (len(documents), "hidden" in documents[1].title) == (2, False)


def test_xml_cut_short_gives_what_it_has():
    documents, _, (message,) = read("a.xml", XML[:-80])
    assert (len(documents), "not valid XML" in message) == (1, True)


@pytest.mark.parametrize("content", [RIS, NBIB], ids=["ris", "nbib"])
def test_tags_survive_a_word_processor(content):
    documents, _, _ = read("export.txt", content.replace("  - ", "\xa0\xa0– "))
    assert [document.text for document in documents] == ["Wells were tested.", ""]


@pytest.mark.parametrize("content", [WOS.split("\n", 2)[2], WOS.replace(" ", "\xa0", 6)], ids=["no header", "nbsp"])
def test_web_of_science_text_is_known_however_it_begins(content):
    assert read("export.txt", content)[0] == read("export.txt", WOS)[0]
