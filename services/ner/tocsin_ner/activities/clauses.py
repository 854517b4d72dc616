"""Reading who does what from a dependency tree.

The paper keeps the unambiguous parts of a Japanese parse by Kawahara and Kurohashi's rules. For English, an argument is
taken as reliable if nothing stands between it and its verb that it could belong to instead.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tocsin_ner.syntax.parser import NO_HEAD, Sentence, children_of

_CLAUSE_HEADS = ("ROOT", "conj", "advcl", "ccomp", "xcomp", "relcl", "acl", "pcomp", "parataxis")
_NOUN_MODIFIERS = ("relcl", "acl", "amod", "compound")
# The forms that an author uses when leaving out "I": "Arrived at work", "Feeding the calves".
_WITHOUT_SUBJECT = ("VBD", "VBN", "VBG")
_MAX_COMPOUNDED = 2


class Activity(NamedTuple):
    verb: str
    preposition: str
    argument: str

    def __str__(self) -> str:
        return " ".join(filter(None, self))


class Clauses:
    """The verbs of one sentence, by index."""

    def __init__(self, sentence: Sentence, lists: Mapping[str, frozenset[str]]) -> None:
        self._tokens = sentence
        self._lists = lists
        self._children = children_of([token.head for token in sentence])

    def by_subject(self) -> Iterator[tuple[int, list[Activity]]]:
        """Each noun that does something, with what it does."""
        for verb in self._verbs():
            if activities := self._activities(verb):
                yield from ((agent, activities) for agent in self._agents(verb) if self._tag(agent).startswith("NN"))

    def by_author(self) -> Iterator[Activity]:
        """The author's own activities, by the four rules of the paper's table 2."""
        for verb in self._verbs():
            if (
                self._has_author_as_subject(verb)
                and not self._has_author_as_object(verb)
                and not self._modifies_noun(verb)
                and self._is_actual(verb)
            ):
                yield from self._activities(verb)

    def _verbs(self) -> Iterator[int]:
        for verb, token in enumerate(self._tokens):
            is_verb = token.tag.startswith("VB") and token.relation in _CLAUSE_HEADS and token.text.isalpha()
            if is_verb and not self._is_state(verb) and not self._is_negated(verb):
                yield verb

    def _is_state(self, verb: int) -> bool:
        """ "Have a car" is a state, and "have dinner" an activity."""
        if self._lemma(verb) not in self._lists["not_activities"]:
            return False
        phrases = (f"{self._lemma(verb)} {self._lemma(noun)}" for noun in self._under(verb, "dobj"))
        return self._lists["but_activities"].isdisjoint(phrases)

    def _tag(self, index: int) -> str:
        return self._tokens[index].tag

    def _lemma(self, index: int) -> str:
        return self._tokens[index].lemma.lower()

    def _under(self, head: int, *relations: str) -> list[int]:
        return [child for child in self._children[head] if self._tokens[child].relation in relations]

    def _with_conjuncts(self, nouns: list[int]) -> list[int]:
        for noun in nouns:
            nouns += self._under(noun, "conj")
        return nouns

    def _sharing_subject(self, verb: int) -> Iterator[int]:
        """The verb, then each one above it whose subject it takes: "went and fed", "started feeding"."""
        yield verb
        while not self._under(verb, "nsubj", "nsubjpass", "expl", "csubj"):
            token = self._tokens[verb]
            if token.head == NO_HEAD or not self._tag(token.head).startswith("VB"):
                return
            carries_on = self._lemma(token.head) in self._lists["carrying_on"] and not self._is_plan(verb)
            is_participle = token.relation == "advcl" and token.tag == "VBG"
            if not (token.relation == "conj" or is_participle or (token.relation == "xcomp" and carries_on)):
                return
            verb = token.head
            yield verb

    def _is_plan(self, verb: int) -> bool:
        """Whether it is the "feed" of "going to feed"."""
        return self._tag(verb) == "VB" and self._tag(self._tokens[verb].head) == "VBG"

    def _is_passive(self, verb: int) -> bool:
        return bool(self._under(verb, "auxpass", "nsubjpass", "agent"))

    def _is_negated(self, verb: int) -> bool:
        return any(self._under(each, "neg") for each in self._sharing_subject(verb))

    def _agents(self, verb: int) -> list[int]:
        if self._is_passive(verb):
            return self._with_conjuncts([noun for by in self._under(verb, "agent") for noun in self._under(by, "pobj")])
        *_, top = self._sharing_subject(verb)
        token, subjects = self._tokens[top], self._under(top, "nsubj")
        if token.relation == "relcl" and any(
            self._lemma(each) in self._lists["relative_pronouns"] for each in subjects
        ):
            return [token.head]
        if token.relation == "acl" and token.tag == "VBG" and not subjects:
            return [token.head]
        return self._with_conjuncts([self._counted(subject) for subject in subjects])

    def _has_author_as_subject(self, verb: int) -> bool:
        if any(self._tokens[agent].text.lower() in self._lists["author"] for agent in self._agents(verb)):
            return True
        *_, top = self._sharing_subject(verb)
        is_omitted = self._tokens[top].head == NO_HEAD and not self._under(top, "nsubj", "nsubjpass", "expl", "csubj")
        return is_omitted and self._tag(top) in _WITHOUT_SUBJECT and not self._is_passive(verb)

    def _has_author_as_object(self, verb: int) -> bool:
        objects = self._under(verb, "dobj", "dative")
        return any(self._tokens[each].text.lower() in self._lists["author_as_object"] for each in objects)

    def _modifies_noun(self, verb: int) -> bool:
        return any(self._tokens[each].relation in _NOUN_MODIFIERS for each in self._sharing_subject(verb))

    def _is_actual(self, verb: int) -> bool:
        """False in a question, an order, a condition, a wish, or under a modal verb."""
        if self._tokens[-1].text.endswith("?"):
            return False
        if any(self._tag(aux) == "MD" for each in self._sharing_subject(verb) for aux in self._under(each, "aux")):
            return False
        while True:
            token = self._tokens[verb]
            if any(self._lemma(mark) in self._lists["conditional"] for mark in self._under(verb, "mark")):
                return False
            if token.head == NO_HEAD:
                return token.tag != "VB" or bool(self._under(verb, "nsubj", "nsubjpass"))
            if token.relation == "ccomp" and self._lemma(token.head) in self._lists["supposing"]:
                return False
            verb = token.head

    def _activities(self, verb: int) -> list[Activity]:
        particles = self._under(verb, "prt")[:1]
        name = " ".join(map(self._lemma, [verb, *particles]))
        objects = self._under(verb, "nsubjpass") if self._is_passive(verb) else self._under(verb, "dobj")
        found = [("", noun) for noun in self._with_conjuncts(objects) if noun < verb or self._is_near(verb, noun)]
        for preposition in self._under(verb, "prep", "dative")[:1]:
            word = self._lemma(preposition)
            follows_noun = self._tag(preposition - 1).startswith("NN")
            allowed = self._lists["prepositions_after_noun" if follows_noun else "prepositions"]
            if preposition > verb and word in allowed and self._is_near(verb, preposition):
                found += [(word, noun) for noun in self._with_conjuncts(self._under(preposition, "pobj"))]
        return [Activity(name, word, argument) for word, noun in found if (argument := self._argument(noun))]

    def _is_near(self, verb: int, argument: int) -> bool:
        """Whether no other verb, preposition or break between the two could claim the argument."""
        for token in self._tokens[verb + 1 : argument]:
            is_rival = token.tag.startswith("VB") and token.relation not in _NOUN_MODIFIERS[2:]
            if is_rival or token.relation == "prep" or token.tag in (":", "-LRB-"):
                return False
        return True

    def _counted(self, noun: int) -> int:
        """The patients of "a lot of patients"."""
        if self._lemma(noun) in self._lists["vague"] or not self._tag(noun).startswith("NN"):
            for preposition in self._under(noun, "prep"):
                if self._lemma(preposition) in self._lists["partitive"]:
                    return next(iter(self._under(preposition, "pobj")), noun)
        return noun

    def _argument(self, noun: int) -> str:
        noun = self._counted(noun)
        lemma, lists = self._lemma(noun), self._lists
        if not self._tag(noun).startswith("NN") or not lemma.isalpha() or len(lemma) < 2:
            return ""
        if lemma in lists["vague"] or lemma in lists["time"]:
            return ""
        if any(self._lemma(each) in lists["negation"] for each in self._under(noun, "det")):
            return ""
        first = noun
        while noun - first < _MAX_COMPOUNDED and first > 0 and self._tokens[first - 1].relation == "compound":
            first -= 1
        return " ".join([*(token.text.lower() for token in self._tokens[first:noun] if token.text.isalpha()), lemma])
