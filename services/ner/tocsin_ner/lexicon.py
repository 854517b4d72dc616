"""A language pack and a vocabulary, compiled into one grammar."""

from collections.abc import Iterable

from tocsin_ner.grammar import BREAK, Grammar, Rules, literal_classes, terms_of
from tocsin_ner.pack import Name, Pack
from tocsin_ner.vocabulary import Vocabulary

# The words that stand in for entities once these are found, and the classes of each. No text can hold them.
CONDITION, PLACE, DEMONYM, PEOPLE, TIME, NUMBER, ORDINAL = (
    "<condition>", "<place>", "<demonym>", "<people>", "<time>", "<number>", "<ordinal>",
)  # fmt: skip
_ENTITIES = {
    "CONDITION": [CONDITION],
    "PLACE": [PLACE],
    "DEMONYM": [DEMONYM, PEOPLE],
    "PERSON": [PEOPLE],
    "TIME": [TIME],
    "NUMBER": [NUMBER],
    "STOP": [NUMBER, ORDINAL, TIME],
    "ORDINAL": [ORDINAL],
}
_HOST_CLASSES = {"human": "PERSON", "animal": "ANIMAL", "plant": "PLANT"}
# The classes that code asks for, beside those that patterns name.
_ASKED_FOR = {
    "NAME", "NOT_CONDITION", "HEAD", "LINK", "VIRUS", "ORGANISM", "NUMERAL", "RANGE", "BETWEEN", "CHANGE", "VERSION",
    "PRESENT", "SURVEY",
}  # fmt: skip


class Lexicon:
    """`own_names` are users' names for conditions of the vocabulary. They win over the pack's."""

    def __init__(self, pack: Pack, vocabulary: Vocabulary, own_names: Iterable[Name] = ()) -> None:
        self.pack, self.vocabulary = pack, vocabulary
        self.names: dict[str, list[Name]] = {}
        for name in (*own_names, *pack.names):
            for spelling in pack.spellings(name.written):
                self.names.setdefault(spelling, []).append(name)
        tables = [table for name, table in pack.rules.items() if not name.endswith("_weights")]
        terms = terms_of(pattern for table in tables for patterns in table.values() for pattern in patterns)
        classes = {name: words for name, words in self._classes().items() if name in terms | _ASKED_FOR}
        if unknown := {term for term in terms if term.isupper()} - classes.keys() - {BREAK}:
            raise ValueError(f"The rules of {pack.folder} name classes that it lacks: {', '.join(sorted(unknown))}.")
        classes |= {term: set(words) for term, words in sorted(literal_classes(terms).items())}
        # A name that is in other classes too, such as "MRSA" in RESISTANT, stays in them once it is a condition.
        self.stand_ins: dict[str, str] = {}
        for class_name, words in classes.items():
            if class_name != "NAME":
                for word in words & self.names.keys():
                    words.add(self.stand_ins.setdefault(word, f"<{word.replace(' ', '_')}>"))
        classes["CONDITION"].update(self.stand_ins.values())
        self.grammar = Grammar(classes, {"NUMERAL": r"[0-9].*", "NAME": pack.settings["virus"]})

    def rules(self, table: str) -> Rules:
        return Rules(self.grammar, self.pack.rules[table])

    def _classes(self) -> dict[str, set[str]]:
        classes = {name: set(words) for name, words in self.pack.classes.items()}
        for name, stand_ins in _ENTITIES.items():
            classes.setdefault(name, set()).update(stand_ins)
        for word, group in self.pack.organisms.items():
            for name in ("ORGANISM", _HOST_CLASSES[group.host], group.name.upper().replace(" ", "_")):
                classes.setdefault(name, set()).add(word)
        numbers = self.pack.settings["numbers"]
        lists = " ".join(numbers[name] for name in ("cardinals", "ordinals", "tens", "ordinal_tens", "zero"))
        return classes | {"NAME": set(self.names), "NUMERAL": {*lists.split(), *numbers["scales"]}}
