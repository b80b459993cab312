"""All that a GM does on one phone, as the rules of a state machine that keeps a model of it."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from fightcard.core.protocol import Fate
from fightcard.fight.events import Narrated
from fightcard_web.fight.moves import finish_move
from fightcard_web.seam.view import View
from support import campaign
from support.play import random_move
from support.seeded import seeded
from support.whole_app.device import Device
from support.whole_app.games import GAMES
from support.whole_app.model import FULL_HEALTH, Bout, Character, KnockOut

HEROES, AMBUSHER = ("Ayla", "Brom", "Cinder", "Dross"), "Lurker"
PARTY, FOES = HEROES[:2], ("Grue", AMBUSHER)

heroes = st.sampled_from(HEROES)
places = st.integers(0, 11)
in_a_fight = precondition(lambda self: self.fight)
in_play = precondition(lambda self: self.fight and not self.fight.has_ended)
after_the_end = precondition(lambda self: self.fight and self.fight.has_ended)
has_played_since = precondition(lambda self: len(self.fights) != self.fights_backed_up)
with_wounds = precondition(lambda self: self.game.lost)
with_a_tournament = precondition(lambda self: self.tournament)
all_saved = precondition(lambda self: not self.device.is_unsaved)


@dataclass
class Fought:
    """What the test knows of a fight."""

    id: str
    series: str = ""
    """Nothing, "campaign" or "tournament"."""
    hides: bool = False
    has_ended: bool = False
    is_deleted: bool = False
    title: str = ""
    words: set = field(default_factory=set)
    """Each was typed somewhere in it, and not taken back."""


class OnePhone(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(seeded(0))
        self.device, self.bracket = Device(), KnockOut()
        self.characters = {name: Character() for name in (*HEROES, *FOES)}
        self.fights, self.fight = {}, None
        self.encounter_hides = False
        self.old_backup = self.judged = None
        self.fights_backed_up = 0
        self.words = (f"word{number}x" for number in count())

    def teardown(self):
        self.cleanup.close()

    @initialize(game=st.sampled_from(GAMES), under_an_edition=st.booleans())
    def set_the_table(self, game, under_an_edition):
        device, repository = self.device, self.device.repository
        self.game, self.system, self.ids, self.tournament = game, game.system, {}, None
        for name in self.characters:
            sheet = game.sheet | {"name": name} | dict(game.of_a_foe if name in FOES else ())
            self.ids[name] = repository.save_character(game.system, sheet).id
        self.edition = repository.save_edition(game.system, game.edition | {"name": "Ours"}).id
        campaign.begun(self.system, device.phone)
        self.campaign = device.phone.app.route
        device.choose(*map(self.ids.get, PARTY))
        if under_an_edition:
            device.phone.tap("House rules")
            device.must_tap("use_edition", key=self.edition)
        device.phone.tap("Prepare an")
        device.choose(*map(self.ids.get, FOES)).must_tap("save")
        if game.has_duels:
            device.open(f"#/new-tournament/{game.system}").choose(*map(self.ids.get, HEROES))
            self.tournament = device.type("name", "The cup").must_tap("create").phone.app.route
        self.start_the_encounter()

    # Starting fights

    @rule(hero=heroes, foe=st.sampled_from(FOES), by_a_bot=st.booleans())
    def start_a_fight(self, hero, foe, by_a_bot):
        device = self.device.open(f"#/new/{self.system}")
        while removals := device.controls("remove"):
            device.phone.press(removals[0])
        device.choose(self.ids[hero], self.ids[foe])
        if by_a_bot:
            device.phone.tap("A bot", place=-1)
        device.tap("start")
        self._notice_new_fight()

    @rule()
    def start_the_encounter(self):
        self.device.open(self.campaign).tap("start")
        self._notice_new_fight("campaign", hides=self.encounter_hides)

    @with_a_tournament
    @rule(place=places)
    def start_a_bout(self, place):
        pair = self._select_bout(place)
        self.device.tap("start", pair=list(pair), how="table")
        if self._notice_new_fight("tournament"):
            self.bracket.bouts[pair] = Bout(self.fight.id)

    @after_the_end
    @rule()
    def rematch(self):
        old = self.fight
        self._at("fight").tap("rematch")
        self._notice_new_fight(old.series.replace("tournament", "friendly"), hides=old.hides)

    @precondition(lambda self: self._standing())
    @rule(place=places)
    def go_back_to_a_fight(self, place):
        self.fight = self._standing()[place % len(self._standing())]

    # In a fight

    @in_play
    @rule(taps=st.integers(1, 6))
    def play(self, taps):
        device = self._at("fight")
        for _ in range(taps):
            if not (device.tap("pick") or device.tap("roll") or self._table().fight.ending):
                # Some picks take several taps of a system's own.
                view = View.of(device.phone.app, self.fight.id)
                start = len(view.fight.events)
                random_move(view.table, Random(start))
                finish_move(view, start)
                self._at("fight")
        self._notice_endings()

    @in_play
    @with_wounds
    @rule(place=places, damage=st.sampled_from([10, 20, 40]))
    def hurt(self, place, damage):
        fight = self._table().fight
        seat = place % len(fight.names)
        left = getattr(fight.now.state.fighters[seat], self.game.gauge) - damage
        if left > 0 and fight.rules.fate(fight.now.state, seat) is Fate.STANDING:
            self._at("gm").type(f"gauge.{seat}.{self.game.gauge}", str(left)).must_tap("amend")

    @in_play
    @rule(
        winner=st.sampled_from([0, 1, None]),
        damage=st.sampled_from([0, 20, 40]),
        again=st.booleans(),
    )
    def end(self, winner, damage, again):
        if damage and self.game.lost:
            self.hurt(0, damage)
        self._at("gm")
        if winner is not None:
            self.device.must_tap("put", name=f"winner.{winner}")
        self.device.must_tap("end")
        self._notice_endings()
        if again:
            self.rematch()

    @in_play
    @precondition(lambda self: self.game.has_groups)
    @rule(hero=heroes, as_a_bot=st.booleans())
    def reinforce(self, hero, as_a_bot):
        device = self._at("join")
        if hero not in self._table().fight.names and device.tap("choose", key=self.ids[hero]):
            if as_a_bot:
                device.phone.tap("A bot")
            device.tap("join")

    @precondition(lambda self: self.fight and AMBUSHER in self._table().fight.names)
    @rule()
    def hide_the_ambusher(self):
        seat = self._table().fight.names.index(AMBUSHER)
        self._at("audience").must_tap("choose", seats=[seat], how="nothing")
        self.fight.hides = True
        self.encounter_hides |= self.fight.series == "campaign"

    @in_a_fight
    @rule()
    def undo(self):
        if self._at("fight").tap("undo"):
            undone = (it.text for it in self._table().to_redo if isinstance(it, Narrated))
            self.fight.words -= {word for text in undone for word in text.split()}
            self.old_backup = None
            self._notice_endings()

    @in_a_fight
    @rule(where=st.sampled_from(["narration", "text"]), is_added=st.booleans())
    def write(self, where, is_added):
        word = next(self.words)
        self._at("fight" if where == "narration" else "gm").add_to(where, word)
        self.fight.words.add(word)
        if is_added:
            self.device.must_tap("narrate" if where == "narration" else "note")

    @in_a_fight
    @rule()
    def give_a_title(self):
        self.fight.title = next(self.words)
        self._at("settings").type("title", self.fight.title).phone.back()

    # Between fights

    @after_the_end
    @rule(hero=heroes)
    def carry_over_or_take_back(self, hero):
        device, id = self._at("fight"), self.ids[hero]
        if device.tap("take_back", character_id=id):
            self.characters[hero].write(self.fight.id, False)
        elif device.tap("carry", character_ids=[id]):
            self.characters[hero].write(self.fight.id, True)

    @rule(hero=heroes)
    def rest(self, hero):
        if self.device.open(f"#/character/{self.ids[hero]}").tap("rest"):
            self.characters[hero].settle(0)

    @with_wounds
    @rule(place=places, lost=st.sampled_from([0, 5]), then_fight=st.booleans())
    def set_wounds_by_hand(self, place, lost, then_fight):
        """The ledger only learns of it with the character's next fight."""
        hurt = [name for name in HEROES if self.characters[name].lost not in (0, lost)]
        if hurt:
            hero = hurt[place % len(hurt)]
            device = self.device.open(f"#/build/{self.system}/{self.ids[hero]}")
            device.type(self.game.lost, str(lost)).must_tap("save")
            self.characters[hero].settle(lost)
            if then_fight:
                self.start_a_fight(hero, FOES[0], by_a_bot=False)
                if self.fight and not self.fight.has_ended:
                    self.end(0, 20, again=False)

    @with_a_tournament
    @rule(place=places, verdict=st.sampled_from([0, 1, "draw", None]))
    def award(self, place, verdict):
        pair, device = self._select_bout(place), self.device
        verdict = pair[verdict] if isinstance(verdict, int) else verdict
        if device.tap("ask") and device.tap("award", verdict=verdict):
            if "voids" in device.phone.screen.keys:
                device.must_tap("award")
            self.bracket.award(pair, verdict)
            self._notice_endings()

    # The device

    @in_a_fight
    @rule()
    def delete_the_fight(self):
        self._at("settings").must_tap("delete")
        self.fight.is_deleted = True
        self.fight = self.old_backup = None

    @precondition(lambda self: len(self._standing()) < len(self.fights))
    @rule()
    def restore_from_the_bin(self):
        self.device.open("#/bin").tap("restore")
        for fight in self.fights.values():
            fight.is_deleted = self.device.repository.fight_summary(fight.id) is None
        self._notice_endings()

    @all_saved
    @rule()
    def reload(self):
        self.device.reload()

    @rule(room=st.sampled_from([0, 300, 3000, None, None]))
    def fill_storage_or_make_room(self, room):
        self.device.leave_room(room)

    @has_played_since
    @rule()
    def back_up(self):
        self.old_backup, self.fights_backed_up = self.device.backup(), len(self.fights)

    @precondition(lambda self: self.old_backup)
    @rule()
    def merge_the_old_backup(self):
        self.device.merge(self.old_backup)

    @has_played_since
    @rule(in_mid_sentence=st.booleans())
    def move_to_a_new_phone(self, in_mid_sentence):
        if in_mid_sentence and self.fight:
            self.write("narration", is_added=False)
        backup, self.device = self.device.backup(), Device()
        assert self.device.merge(backup)
        self.fights = {it.id: it for it in self._standing()}
        self.fights_backed_up = len(self.fights)

    def _at(self, screen):
        return self.device.open(f"#/fight/{self.fight.id}").open(f"#/{screen}/{self.fight.id}")

    def _table(self, fight=None):
        return self.device.repository.table((fight or self.fight).id)

    def _standing(self):
        return [it for it in self.fights.values() if not it.is_deleted]

    def _select_bout(self, place):
        pair = self.bracket.pairs[place % len(self.bracket.pairs)]
        self.device.open(self.tournament).must_tap("select", pair=list(pair))
        return pair

    def _notice_new_fight(self, series="", *, hides=False):
        """A fight with somebody dead in it is refused, and a bout may be under way already."""
        app = self.device.phone.app
        if not app.route.startswith("#/fight/") or app.route_args[0] in self.fights:
            return False
        self.fight = self.fights[app.route_args[0]] = Fought(app.route_args[0], series, hides)
        return True

    def _notice_endings(self):
        """The model learns of a fight from its log alone."""
        verdicts = {}
        for known in self._standing():
            fight = self._table(known).fight
            if known.series == "tournament":
                verdicts[known.id] = _verdict_of(fight)
            if bool(fight.ending) != known.has_ended:
                # The bracket speaks for a bout's two entrants.
                for seat, name in list(enumerate(fight.names))[2 * (known.id in verdicts) :]:
                    self.characters[name].withdraw(known.id)
                    if fight.ending:
                        _enter(self.characters[name], known, fight, seat, self.game)
            known.has_ended = bool(fight.ending)
        self.bracket.follow(verdicts)


def _verdict_of(fight):
    """Reinforcements count for nothing in a bout."""
    if fight.ending is None:
        return None
    winners = [HEROES.index(fight.names[seat]) for seat in fight.ending.winners if seat < 2]
    return winners[0] if len(winners) == 1 else "draw"


def _enter(character, known, fight, seat, game):
    rules, winners = fight.rules, fight.ending.winners
    if winners:
        character.results[known.id] = seat in winners
    if not game.lost or known.series == "tournament":
        return
    now = fight.now.state.fighters[seat]
    cost = FULL_HEALTH - getattr(rules.sheets[seat], game.lost) - max(0, getattr(now, game.gauge))
    if cost or getattr(now, "took_consequence", False):
        sides = [game.side(rules, it) for it in range(len(fight.names))]
        party_sides = {sides[it] for it, name in enumerate(fight.names) if name in PARTY}
        is_written = known.series == "campaign" and sides[seat] in party_sides
        character.wound(known.id, cost, is_written=is_written)
