import shutil
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tocsin_common import icd9
from tocsin_ner.annotator import Annotator
from tocsin_ner.lexicon import Lexicon
from tocsin_ner.messages import to_message
from tocsin_ner.pack import Pack
from tocsin_ner.vocabulary import CONCERNS, HOSTS, KINDS, Vocabulary


def annotate(text, **options):
    return to_message(Annotator.load().annotate(text, published=date(2024, 3, 14), **options))


def found(text, entities, *fields):
    return [(text[e.start : e.end], *(getattr(e, f) for f in fields)) for e in getattr(annotate(text), entities)]


def test_the_vocabulary_is_sound():
    vocabulary = Vocabulary.shipped()
    assert (
        sum(
            condition.kind == "disease" and "poisoning" not in vocabulary.ancestors(condition.id)
            for condition in vocabulary
        )
        >= 400
    )
    for condition in vocabulary:
        assert condition.kind in KINDS and condition.concern in CONCERNS and set(condition.hosts) <= set(HOSTS)
        assert not condition.parent or condition.parent in vocabulary
        assert not condition.icd9 or condition.icd9 in icd9.table()


def test_no_name_stands_for_two_conditions():
    for word, names in Annotator.load().default.lexicon.names.items():
        assert len({name.condition_id for name in names if not name.period}) <= 1, word


def test_every_condition_is_found_by_its_own_name():
    for condition in Vocabulary.shipped():
        mentions = annotate(f"There were more cases of {condition.name} in the north.").conditions
        assert [mention.condition_id for mention in mentions] == [condition.id]


@pytest.mark.parametrize(
    ("name", "condition_id", "subtype"),
    [
        ("avian influenza A(H5N1) virus infection", "avian-influenza", "H5N1"),
        ("H7N9 bird-flu", "avian-influenza", "H7N9"),
        ("H1N1 swine flu", "pandemic-influenza", "H1N1"),
        ("Middle East respiratory syndrome coronavirus (MERS-CoV)", "mers", ""),
        ("Crimean-Congo hemorrhagic fever", "crimean-congo-haemorrhagic-fever", ""),
        ("Legionnaires’ disease", "legionellosis", ""),
        ("Guillain-Barre syndrome", "guillain-barre-syndrome", ""),
        ("Guillain-Barre\u0301 syndrome", "guillain-barre-syndrome", ""),
        ("Vibrio cholerae", "cholera", ""),
        ("E. coli O157:H7", "e-coli", "O157"),
        ("hand, foot and mouth disease", "hand-foot-and-mouth-disease", ""),
        ("yellow\nfever", "yellow-fever", ""),
    ],
)
def test_names_roll_up_and_are_marked_whole(name, condition_id, subtype):
    assert found(f"They saw {name} there.", "conditions", "condition_id", "subtype") == [(name, condition_id, subtype)]


def test_abbreviations_are_resolved_as_the_document_defines_them():
    assert found("LSD is back. Lumpy skin disease (LSD) hits cattle.", "conditions", "condition_id") == [
        ("LSD", "lumpy-skin-disease"),
        ("Lumpy skin disease (LSD)", "lumpy-skin-disease"),
    ]
    assert found("LSD is back.", "conditions") == []
    assert found("They drew cerebrospinal fluid (CSF) and the CSF cases went to a lab.", "conditions") == []


def test_an_assertion_has_its_cue_and_scope():
    text = "Rain fell. Samples were negative for Ebola and Lassa fever, but Marburg was confirmed."
    ebola, lassa, marburg = annotate(text).conditions
    assert [mention.assertion for mention in (ebola, lassa, marburg)] == ["negated", "negated", "affirmed"]
    assert text[lassa.cue.start : lassa.cue.end] == "were negative for"
    assert text[lassa.scope.start : lassa.scope.end] == "Ebola and Lassa fever"
    assert not marburg.HasField("cue")


def test_counts_have_a_kind_a_status_and_a_period():
    text = "A total of 1,23,456 suspected cases, twelve new confirmed cases and 20-30 deaths; 9 were hospitalised."
    assert found(text, "counts", "kind", "value", "max_value", "status", "period") == [
        ("1,23,456", "cases", 123456, 0, "suspected", "cumulative"),
        ("twelve", "cases", 12, 0, "confirmed", "new"),
        ("20-30", "deaths", 20, 30, "", ""),
        ("9", "hospitalised", 9, 0, "", ""),
    ]


@pytest.mark.parametrize(
    "text", ["12% of cases", "5 cases per 100,000", "in 14 districts cases rose", "99999999999999 cases", "2.5 cases"]
)
def test_other_numbers_are_no_counts(text):
    assert found(text, "counts") == []


def test_the_four_kinds_of_organism():
    assert found("Children, nurses and two Brazilians fed the pigs.", "organisms", "kind", "host") == [
        ("Children", "population", "human"),
        ("nurses", "occupation", "human"),
        ("Brazilians", "geography", "human"),
        ("pigs", "non_human", "animal"),
    ]


def test_sentences():
    sentences = [
        "Dr. Li saw E. coli in the U.S.",
        "The rate was 2.5%.",
        "“Is it over?”",
        "No heading",
        "Nine fell ill.",
        "More",
    ]
    text = " {} {} {}\r\n\r\n{}\r\n{} {} ".format(*sentences)
    assert [sentence for (sentence,) in found(text, "sentences")] == sentences
    assert found("It was confirmed.The child is well.", "sentences") == [
        ("It was confirmed.",),
        ("The child is well.",),
    ]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Une épidémie de choléra a fait douze morts dans le nord du pays.", "fr"),
        ("Brote de dengue deja cinco muertos en el norte", "es"),
        ("Вспышка кори", "ru"),
        ("Jadłospis dla dziecka", "pl"),
        ("Imprezowe stylizacje gwiazd", "pl"),
        ("dem malaria treatment don xpire", "en"),
        ("广东出现登革热疫情", "zh"),
        ("Ebola", "en"),
        ("Sao Paulo dengue toll tops 300", "en"),
        ("omg flu again lol 🤒", "en"),
        ("Côte d'Ivoire: choléra, Abidjan", "en"),
        ("12345 67890", "en"),
        ("41 cholera cases hit São Paulo, Ribeirão Preto", "en"),
        ("Strajk pilotów Iberii", "pl"),
        ("Ebola zabija", "en"),
        ("ETA call permanent ceasefire", "en"),
    ],
)
def test_languages(text, language):
    annotation = annotate(text)
    assert (annotation.language, annotation.unreadable) == (language, language != "en")


def test_a_language_is_added_by_its_pack_alone(tmp_path):
    folder = shutil.copytree(Pack.shipped()["en"].folder, tmp_path / "es")
    with (folder / "words.txt").open("a", encoding="utf-8") as words:
        words.write("DEATH: muertos\n")
    annotator = Annotator(Pack.shipped() | {"es": Pack(folder)}, Vocabulary.shipped())
    result = annotator.annotate("Un brote de dengue deja 5 muertos en el norte de Bolivia")
    assert (result.language, result.events[0].deaths) == ("es", 5)


def test_a_pack_that_names_a_missing_class_is_refused():
    pack = Pack(Pack.shipped()["en"].folder)
    pack.rules["flags"]["other"] = ["NO_SUCH_CLASS"]
    with pytest.raises(ValueError, match="NO_SUCH_CLASS"):
        Lexicon(pack, Vocabulary.shipped())


def test_a_document_with_no_condition_can_be_passed_over():
    annotation = annotate("Shares rose in Paris. Bonds fell.", only_with_condition=True)
    assert (len(annotation.sentences), len(annotation.locations)) == (2, 0)


NOISE = st.text("😷👩🏽‍⚕️İßéﬁ\u0301\u200b\u00a0\r\n\t .,()-—'", max_size=12)


@given(NOISE, NOISE, NOISE)
def test_offsets_slice_back_to_the_text(first, second, third):
    text = f"{first}. On 3 May 2023 {second} 41 cases of cholera\r\nhit children {third}, in São Paulo."
    annotation = annotate(text, title=text)
    for entities in (annotation, annotation.title):
        for name, written in (
            ("conditions", "cholera"),
            ("counts", "41"),
            ("organisms", "children"),
            ("locations", "São Paulo"),
            ("times", "3 May 2023"),
        ):
            assert written in [text[entity.start : entity.end] for entity in getattr(entities, name)]


WORDS = "no cases of ( ) H5N1 flu Ebola virus 4 120 twenty to and hundred in Peru died . \n a man , TB 1999 3rd - ² ٣"


@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=4), max_size=40).map(" ".join))
def test_any_text_gives_ordered_spans_inside_it(text):
    annotation = annotate(text)
    for name in ("sentences", "conditions", "organisms", "counts"):
        offsets = [offset for entity in getattr(annotation, name) for offset in (entity.start, entity.end)]
        assert offsets == sorted(offsets) and all(0 <= offset <= len(text) for offset in offsets)
