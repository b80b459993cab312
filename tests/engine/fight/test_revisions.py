"""A fight keeps the rules that it began under."""

from dataclasses import replace

import pytest

import fightcard
from fightcard import Choice, Refusal
from fightcard.analysis.analysts import shared_analyst
from fightcard.core import registry
from fightcard.fight import seals
from fightcard.rulesets.shonen.model_one import ModelOne
from support import causes
from support.play import table_of


class LowestWins(ModelOne):
    def judge(self, picks, rolled):
        return super().judge(picks, rolled if self.revision < 2 else rolled[::-1])


@pytest.fixture
def revise(monkeypatch):
    system = registry.system
    revised = replace(system("shonen-classic"), rules=LowestWins, revision=2)
    return lambda: monkeypatch.setattr(
        registry, "system", lambda id: revised if id == revised.id else system(id)
    )


def one_round():
    fighters = [{"name": name, "styles": {"Fists": 1}} for name in ("High", "Low")]
    table = fightcard.new_table("shonen-classic", fighters, {"wins_needed": 1})
    for seat in (0, 1):
        table.pick(seat, Choice.of("style", style="Fists"))
    table.enter_dice({0: "6", 1: "1"})
    return table.fight


def test_an_old_link_plays_under_its_own_revision(revise):
    old_link = fightcard.encode_fight(one_round())
    revise()
    old, new = (
        fightcard.decode_fight(it) for it in (old_link, fightcard.encode_fight(one_round()))
    )
    assert (old.header.revision, old.ending.winners) == (1, (0,))
    assert (new.header.revision, new.ending.winners) == (2, (1,))


def test_an_old_fights_odds_and_studies_use_its_revision(revise):
    header = one_round().header
    revise()
    assert shared_analyst(header).rules.revision == 1
    assert header.varied(rulings={"wins_needed": 3}).rules().revision == 1


def test_a_link_of_a_newer_revision_asks_for_an_update(revise, monkeypatch):
    revise()
    link = fightcard.encode_fight(one_round())
    monkeypatch.undo()
    with pytest.raises(Refusal, match=causes.NEWER):
        fightcard.decode_fight(link)


def test_rewording_a_pool_leaves_its_sealed_dice_alone():
    table = table_of("combo")
    table.pick(0, Choice.of("expose", target=3))
    (pool,) = table.fight.now.to_roll
    faces = seals.sealed_faces("seed", pool)
    assert seals.sealed_faces("seed", replace(pool, label="for glory")) == faces
    assert seals.sealed_faces("seed", replace(pool, key="for glory")) != faces
