"""Invented abstracts, made of words drawn from a few subjects."""

import random

SUBJECTS = {
    "toxicology": "rats mice dose liver inhalation lung tissue oxidative stress cells inflammation toxicity",
    "epidemiology": "cohort mortality children asthma admissions odds ratio population risk hospital daily visits",
    "atmosphere": "ozone aerosol troposphere satellite emissions plume transport radical photolysis column wind cloud",
    "other": "catalyst engine diesel zeolite combustion reactor boiler fuel platinum burner exhaust alumina",
    "soil": "wheat fertiliser manure paddy tillage nitrate leaching compost maize roots microbes farmland",
}
_COMMON = "nitrogen oxides study results effect levels measured increased analysis data model observed"


def abstracts(subject, count, *, seed=0):
    """Documents as dictionaries. Every fifth has no abstract."""
    draw, own = random.Random(f"{subject}{seed}"), SUBJECTS[subject].split()
    documents = []
    for number in range(count):
        title = " ".join([*draw.sample(own, 4), *draw.sample(_COMMON.split(), 2), f"{subject[:3]}{seed}x{number}"])
        text = " ".join(draw.choices(own + 2 * _COMMON.split(), k=30)) + "." if number % 5 else ""
        documents.append({"id": f"{subject}-{seed}-{number}", "title": title.capitalize(), "text": text})
    return documents


def domain_examples(count=20, subjects=("toxicology", "epidemiology", "atmosphere", "other")):
    return [(document, subject) for subject in subjects for document in abstracts(subject, count, seed=99)]
