from pydantic import Field

from fightcard.core.editions.edition import UNNAMED, Edition
from fightcard.core.models import checked
from support.facts import gist


class Darts(Edition):
    goal: int = Field(501, title="Points to reach")
    rings: tuple[str, ...] = ("double", "treble")


def test_only_what_differs_is_written_and_it_reads_back():
    edition = Darts(name="Short", goal=301, rings=("double", "treble"))
    assert edition.written() == {"name": "Short", "goal": 301}
    assert checked(Darts, edition.written()) == edition


def test_the_authors_rules_written_in_full_are_still_the_authors():
    assert checked(Darts, Darts().model_dump(mode="json")).is_authors


def test_changed_rules_cannot_go_by_the_authors_name():
    assert Darts(goal=301).name == Darts(name=Darts().name, goal=301).name == UNNAMED


def test_differences_are_told_by_label_in_either_direction():
    edition = Darts(name="Short", goal=301, rings=())
    terms = ("Points to reach", "Rings", "double", "treble")
    told = {it.field: gist(it.text, *terms) for it in edition.differences(Darts())}
    assert told == {"goal": "Points to reach 501 301", "rings": "Rings double treble"}
    assert gist(next(Darts().differences(edition)).text) == "301 501"
