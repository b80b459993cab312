"""The whole app, worked at random through its screens, keeps six promises after every step.

Set FIGHTCARD_RUNS for a longer hunt, which also takes a fresh seed.
"""

import os

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import invariant

from fightcard_web.saved.models.campaign import Campaign
from fightcard_web.saved.models.tournament import Tournament
from support.whole_app.games import GAMES
from support.whole_app.one_phone import AMBUSHER, HEROES
from support.whole_app.two_phones import TwoPhones

RUNS = os.environ.get("FIGHTCARD_RUNS")


class WholeApp(TwoPhones):
    @invariant()
    def check_promises(self):
        self.everything_stored_opens_again()
        self.typed_text_is_stored_or_said_not_to_be()
        self.nothing_hidden_reaches_players()
        self.sheets_have_the_wounds_wins_and_losses_of_the_fights_that_stand()
        self.each_phone_has_one_campaign_with_all_that_it_was_sent()
        if self.tournament:
            self.the_bracket_agrees_with_its_results()

    def everything_stored_opens_again(self):
        assert not self.device.unopenable()

    def typed_text_is_stored_or_said_not_to_be(self):
        if not self.device.is_unsaved:
            stored = self.device.stored_text()
            kept = self._standing() if self.device.was_warned else self.fights.values()
            typed = (word for it in kept for word in (*it.words, it.title))
            assert [word for word in typed if word not in stored] == []

    def nothing_hidden_reaches_players(self):
        if self.fight and self.fight.hides and not self.device.is_unsaved:
            table = self._table()
            # It takes a score of screens, so it is judged once for each state of a fight.
            position = self.fight.id, list(table.fight.events)
            if position != self.judged:
                self.judged = position
                assert AMBUSHER not in self.device.for_players(self.fight.id)

    def sheets_have_the_wounds_wins_and_losses_of_the_fights_that_stand(self):
        won, lost = self.device.wins_and_losses()
        assert len(self.device.repository.characters()) == len(self.characters)
        assert len(self.device.repository.documents.all(Campaign)) == 1
        assert len(self.device.repository.editions()) == 1
        assert {it.id for it in self.player.repository.characters()} <= set(self.ids.values())
        for name, character in self.characters.items():
            id, results = self.ids[name], list(character.results.values())
            results += self.bracket.results_of(HEROES.index(name)) if name in HEROES else []
            assert self.device.lost(id, self.game.lost) == character.lost, name
            assert (won[id], lost[id]) == (results.count(True), results.count(False)), name

    def each_phone_has_one_campaign_with_all_that_it_was_sent(self):
        for is_the_gms, (name, notes) in self.campaigns.items():
            (it,) = (self.device if is_the_gms else self.player).repository.documents.all(Campaign)
            (encounter,) = it.document.encounters
            assert it.name == (f"Name {name}" if name else "The long road")
            assert encounter.notes == (f"Note {notes}" if notes else None)

    def the_bracket_agrees_with_its_results(self):
        (record,) = self.device.repository.documents.all(Tournament)
        assert record.document.results == self.bracket.verdicts
        assert record.document.pairs == self.bracket.pairs


_EVENING = (
    ("hide_the_ambusher",),
    ("play", 3),
    ("end", 0, 20, False),
    ("set_wounds_by_hand", 0, 5, True),
    ("back_up",),
    ("send_the_campaign", True, False, True),
    ("send_the_campaign", True, True, False),
    ("duel_that_the_rival_sets_up", "Ayla", True, True),
    ("send_the_campaign", False, True, True),
    ("duel_that_the_rival_sets_up", "Brom", False, False),
    ("send_a_hero_there_and_back", "Ayla", "a fight"),
    ("pass_a_hero_on_without_an_identity", "Ayla", False),
    ("start_a_fight", "Cinder", "Grue", False),
    ("play", 1),
    ("write", "narration", False),
    ("start_a_fight", "Cinder", "Grue", True),
    ("move_to_a_new_phone", True),
    ("open_a_link_to_the_campaign", 1),
    ("rest", "Ayla"),
    ("revise_the_edition_and_send_it", 0),
    ("revise_the_edition_on_both_phones", True),
    ("revise_the_edition_in_two_tabs",),
    ("undo_deleting_the_edition_once_it_has_come_back", True, True),
    ("undo_deleting_the_campaign_once_it_has_come_back",),
    ("merge_the_old_backup",),
    ("open_the_end_of_a_duel_again", 0),
    ("open_a_link_to_the_campaign", 2),
)


@pytest.mark.parametrize("game", GAMES, ids=lambda it: it.system)
def test_one_evening_of_what_a_short_random_run_seldom_strings_together(game):
    app = WholeApp()
    with app.cleanup:
        app.set_the_table(game, under_an_edition=True)
        for name, *args in _EVENING:
            getattr(app, name)(*args)
            app.check_promises()
        if app.tournament:
            app.carry_the_tournament_on_in_two_places(0)
            app.check_promises()
            for bout in (0, 1):
                app.award(bout, None)
            app.dispute_a_bout_and_send_its_entrant_first(0, is_merged=False)
            app.check_promises()


TestWholeApp = WholeApp.TestCase
TestWholeApp.settings = settings(
    max_examples=int(RUNS or 12),
    stateful_step_count=60,
    derandomize=not RUNS,
    database=None,
    # Shrinking a failure takes many minutes, and its steps are printed as they are.
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
