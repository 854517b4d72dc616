"""Invented reports for tests that go through the whole pipeline."""

from tocsin.v1.common_pb2 import Example

CHOLERA = [
    {
        "id": "first",
        "published": "2024-03-04",
        "title": "Cholera outbreak in Zambia",
        "text": "The health ministry has confirmed 120 cases of cholera, including 4 deaths, in Lusaka, Zambia.",
    },
    {
        "id": "second",
        "published": "2024-03-06",
        "title": "Zambia's cholera toll climbs",
        "text": "Clinics are full. Zambia has now reported a total of 310 cholera cases and 9 deaths.",
    },
]
OFF_TOPIC = {"id": "match", "published": "2024-03-05", "text": "The home team won the final after extra time."}
ILL = "I am ill with a fever"
ILLNESS_EXAMPLES = [
    Example(document={"text": f"{text} {n}"}, labels=[label])
    for n in range(20)
    for label, text in (("yes", ILL), ("no", "The match was fun"))
]
