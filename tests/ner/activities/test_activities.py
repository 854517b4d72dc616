"""The numbers in the tests' names are those of the paper's examples. All sentences are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from tests.support.parsing import skip_without_parser
from tocsin_common.errors import InvalidArgument
from tocsin_ner.activities.acquisition import Acquirer, Post, Question
from tocsin_ner.activities.clauses import Clauses
from tocsin_ner.activities.occupations import ActivityWords, Occupations
from tocsin_ner.activities.tally import chi_square
from tocsin_ner.pack import Pack
from tocsin_ner.syntax.parser import shared_parser

PACK = Pack.shipped()["en"]
WORDS = ActivityWords(PACK.folder)
KNOWN = Occupations(WORDS, {})
NEWS = [
    Post("The farmer fed the pigs. The farmer drove a car.", "a"),
    Post("Two ranchers fed their pigs at dawn.", "b"),
    Post("The nurse changed a dressing. The nurse drove her car.", "c"),
    Post("Nurses washed the patients. A nurse drove a car. The weather was fine.", "d"),
]


@pytest.fixture(scope="module")
def parser():
    skip_without_parser()
    return shared_parser()


def clauses(parser, text):
    ((sentence,),) = parser.parse([text], one_sentence=True)
    return sentence, Clauses(sentence, WORDS.lists)


def own(parser, text):
    return {str(activity) for activity in clauses(parser, text)[1].by_author()}


def acquire(parser, posts, *occupations, **options):
    return Acquirer(PACK, Question(dict.fromkeys(occupations, ()), **options)).acquire(posts, parser)


def texts(report, occupation):
    return [str(each.activity) for each in report.activities[occupation]]


def test_1_an_activity_is_a_verb_with_one_argument(parser):
    report = acquire(
        parser, [Post("The police officer stopped a truck with a flashlight."), *NEWS], "police officer", "nurse"
    )
    assert set(texts(report, "police officer")) == {"stop truck", "stop with flashlight"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The nurse hung up the blood bag.", {"nurse: hang up blood bag"}),
        ("Farmers and vets handled the birds.", {"Farmers: handle bird", "vets: handle bird"}),
        ("The cook washed the fish and chopped the onions.", {"cook: wash fish", "cook: chop onion"}),
        ("The carcass was examined by a vet.", {"vet: examine carcass"}),
        ("I met nurses who treat patients.", {"nurses: treat patient"}),
        ("The welder started cutting pipes.", {"welder: cut pipe"}),
        ("The doctor saw a lot of patients.", {"doctor: see patient"}),
        ("The doctor saw a man in the street.", {"doctor: see man"}),
        ("The nurse did not wear gloves.", set()),
        ("The nurse was fired on Monday.", set()),
        ("The farmer has a tractor.", set()),
    ],
)
def test_who_does_what(parser, text, expected):
    sentence, found = clauses(parser, text)
    assert {
        f"{sentence[noun].text}: {each}" for noun, activities in found.by_subject() for each in activities
    } == expected


@pytest.mark.parametrize(
    "profile",
    [
        "I'm a nurse.",
        "Nurse",
        "ICU nurse | runner | cat person",
        "Mother of three and registered nurse",
        "Former teacher, now a nurse",
        "Teacher turned nurse",
        "Love my job as a nurse at St Mary's",
        "Nurse, married to a farmer",
    ],
)
def test_2_a_profile_says_who_holds_the_job(profile):
    assert KNOWN.held_by(profile) == {"nurse"}


@pytest.mark.parametrize(
    "profile",
    [
        "My dream: to be a nurse.",
        "Aspiring nurse",
        "Nurse-to-be",
        "Former nurse and teacher",
        "Ex-nurse",
        "I used to be a nurse",
        "Student nurse",
        "Nurse in training",
        "My wife is a nurse",
        "Proud son of a nurse",
        "Nurse's husband",
        "I'm not a nurse",
        "Doctor Who fan",
        "Nursery owner",
    ],
)
def test_3_a_wished_for_past_or_other_persons_job_is_not_held(profile):
    assert KNOWN.held_by(profile) == set()


def test_4_the_author_is_the_subject(parser):
    assert own(parser, "I just had lunch.") == {"have lunch"}
    assert own(parser, "My colleague cleaned the wound.") == set()


def test_5_an_omitted_subject_is_the_author(parser):
    assert own(parser, "Arrived at work.") == {"arrive at work"}
    assert own(parser, "Finally fixed the fence and fed the goats.") == {"fix fence", "feed goat"}


def test_6_the_author_is_not_the_object(parser):
    assert own(parser, "Text me when you reach the farm.") == set()
    assert own(parser, "Called me at the office.") == set()


def test_7_the_verb_does_not_modify_a_noun(parser):
    assert own(parser, "I fed a barking dog.") == {"feed dog"}
    assert "ride horse" not in own(parser, "I saw a man riding a horse.")
    assert own(parser, "The goat that I bought at the market died.") == set()


@pytest.mark.parametrize(
    "text",
    [
        "I should visit the clinic.",
        "I can fix a tractor.",
        "Did I lock the barn?",
        "Wash the buckets.",
        "If I sold the farm, we would be rich.",
        "I wish I owned a farm.",
        "I want to buy a farm.",
        "I have to clean the barn.",
    ],
)
def test_8_what_may_not_have_happened_is_left_out(parser, text):
    assert own(parser, text) == set()


@given(st.lists(st.integers(1, 10**6), min_size=4, max_size=4))
def test_chi_square_agrees_with_scipy(cells):
    a, b, c, d = cells
    ours = chi_square(a, a + b, a + c, sum(cells))
    assert abs(ours) == pytest.approx(chi2_contingency([[a, b], [c, d]], correction=False).statistic, abs=1e-6)
    assert (ours > 0) == (a * d > b * c)


def test_the_ranking_is_by_chi_square_and_keeps_positive_associations(parser):
    report = acquire(parser, NEWS, "farmer", "nurse", pooled=False)
    (best,) = report.activities["farmer"]
    ((finding, examples),) = best.evidence
    assert (str(best.activity), finding.documents, finding.other_documents) == ("feed pig", 2, 0)
    assert best.score == pytest.approx(chi2_contingency([[2, 1], [0, 4]], correction=False).statistic)
    assert [example.id for example in examples] == ["a", "b"]
    assert "drive car" in texts(report, "nurse")


def test_a_repeated_text_counts_once(parser):
    copies = [Post(f"RT @user{number}: NURSES earn money online! http://example.org/{number}") for number in range(20)]
    report = acquire(parser, [*NEWS, *copies], "farmer", "nurse")
    assert report.repeated_sentences == 19
    assert {each.evidence[0][0].documents for each in report.activities["nurse"] if each.activity.verb == "earn"} <= {1}


def test_only_candidate_sentences_are_parsed(parser):
    report = acquire(
        parser,
        [*NEWS, Post("Markets fell. Quantum mechanics explains it. The farmhouse burned.")],
        "farmer",
        "mechanic",
    )
    assert (report.documents, report.parsed_sentences) == (5, 7)


def test_titles_have_synonyms_plurals_and_additions():
    occupations = Occupations(
        WORDS, {"Police Officer": (), "culler": ("poultry depopulator",), "surgeon": (), "doctor": ()}
    )
    text = "Policemen, police-officers, cullers, a poultry depopulator, a surgeon, physicians and a cop out."
    assert [title.occupation for title in occupations.titles_in(text)] == [
        "Police Officer", "Police Officer", "culler", "culler", "surgeon", "doctor",
    ]  # fmt: skip


def test_a_combined_list_says_which_source_found_each(parser):
    posts = [
        Post("I fed the pigs. I mended a fence.", "e", profile="Pig farmer"),
        Post("I wrote a lesson plan.", "f", occupation="teacher"),
        Post("I sold my house.", "g", profile="Retired farmer"),
    ]
    report = acquire(parser, NEWS + posts, "farmer", "nurse")
    assert [
        (str(each.activity), [finding.source for finding, _ in each.evidence]) for each in report.activities["farmer"]
    ] == [
        ("feed pig", ["subject", "author"]),
        ("mend fence", ["author"]),
    ]
    assert report.authored_documents == 1


@pytest.mark.parametrize("question", ["feed pig", "Feeding the pigs", "pigs", "fed"])
def test_which_occupations_do_an_activity(parser, question):
    report = acquire(parser, NEWS, activity=question)
    assert {name: texts(report, name) for name in report.activities} == {"farmer": ["feed pig"]}


@pytest.mark.parametrize(
    "question",
    [
        Question({"123": ()}),
        Question({f"job {n}": () for n in range(201)}),
        Question(limit=-1),
        Question(limit=5000),
        Question(activity="?"),
    ],
)
def test_a_bad_question_is_refused(question):
    with pytest.raises(InvalidArgument):
        Acquirer(PACK, question)


def test_one_occupation_is_compared_with_a_share_of_the_others(parser):
    names = [f"{first}{second}" for first in "bcdfghjklmnpqrs" for second in "aeiouwxyzv"]
    others = [Post(f"The pilot met {name}.") for name in names]
    report = acquire(parser, [*others, Post("Farmers handle poultry.")], "farmer")
    assert texts(report, "farmer") == ["handle poultry"]
    assert report.parsed_sentences == 51
