"""Invented reports for tests that go through the whole pipeline."""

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
