"""What passes between the GM's phone and a player's, as more rules of the state machine."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from fightcard.links import encode_character
from support.whole_app.device import Device
from support.whole_app.model import FULL_HEALTH
from support.whole_app.one_phone import HEROES, PARTY, OnePhone, all_saved, places

_ELSEWHERE = 7
"""What each fight on the player's phone costs."""


class TwoPhones(OnePhone):
    def __init__(self):
        super().__init__()
        self.player, self.players_fights = Device(), {name: [] for name in PARTY}
        self.links_from_player, self.edition_links = [], []
        self.duel_ends, self.campaign_links = [], []
        self.campaigns = {}
        """The name and the notes that each phone's campaign should have, each as a number."""

    @all_saved
    @rule(hero=st.sampled_from(PARTY), there=st.sampled_from(["nothing", "an edit", "a fight"]))
    def send_a_hero_there_and_back(self, hero, there):
        player, id = self.player, self.ids[hero]
        player.take(self.device.link_from(f"#/share-character/{id}"))
        if there == "an edit":
            player.open(f"#/build/{self.system}/{id}")
            player.type(self.game.rating, str(1 + len(self.fights) % 3)).must_tap("save")
        elif there == "a fight" and self.game.lost and (fight := self._begun_by_the_player(id)):
            self._ended_by_the_player(fight, id).must_tap("carry")
            self.players_fights[hero].append(fight)
        link = player.link_from(f"#/share-character/{id}")
        self.links_from_player.append((hero, link, list(self.players_fights[hero])))
        self.open_a_link_from_the_player(-1)

    @precondition(lambda self: self.links_from_player and not self.device.is_unsaved)
    @rule(place=places)
    def open_a_link_from_the_player(self, place):
        hero, link, fights = self.links_from_player[place % len(self.links_from_player)]
        self.device.take(link)
        for fight in fights:
            if fight not in self.characters[hero].wounds:
                self.characters[hero].wound(fight, _ELSEWHERE, is_written=True)

    @all_saved
    @rule(hero=st.sampled_from(PARTY), is_linked_first=st.booleans())
    def pass_a_hero_on_without_an_identity(self, hero, is_linked_first):
        """To a third phone, which then gets the hero's own link and sends that back."""
        third, id = Device(), self.ids[hero]
        sheet = self.device.repository.character(id).sheet
        routes = (
            f"#/c/{encode_character(self.system, sheet)}",
            self.device.link_from(f"#/share-character/{id}"),
        )
        for route in routes[:: -1 if is_linked_first else 1]:
            third.take(route)
        (theirs,) = third.repository.characters()
        assert third.lost(theirs.id, self.game.lost) == self.characters[hero].lost
        self.device.take(third.link_from(f"#/share-character/{theirs.id}"))

    @all_saved
    @rule(hero=st.sampled_from(PARTY), plays=st.booleans(), comes_back_first=st.booleans())
    def duel_that_the_rival_sets_up(self, hero, plays, comes_back_first):
        """With their copy of a hero, who wins. Somebody who only watches must say to count it."""
        device, player, id = self.device, self.player, self.ids[hero]
        player.take(device.link_from(f"#/share-character/{id}"))
        if not (fight := self._begun_by_the_player(id)):
            return
        player.phone.app.act("by_post.seats.play_as", seats=[1])
        device.open(player.link_to_fight(fight)).must_tap("play_as", seats=[0] if plays else [])
        self.duel_ends.append(self._ended_by_the_player(fight, id, winner=0).link_to_fight(fight))
        if comes_back_first:
            device.take(player.link_from(f"#/share-character/{id}"))
        device.take(self.duel_ends[-1])
        if not plays:
            assert device.lost(id, self.game.lost) == self.characters[hero].lost
            device.tap("count_for")
        self.characters[hero].results[fight] = True
        self.characters[hero].wound(fight, _ELSEWHERE * bool(self.game.lost), is_written=True)

    @precondition(lambda self: self.duel_ends and not self.device.is_unsaved)
    @rule(place=places)
    def open_the_end_of_a_duel_again(self, place):
        self.device.take(self.duel_ends[place % len(self.duel_ends)]).tap("count_for")

    @all_saved
    @rule(by_the_gm=st.booleans(), is_edited=st.booleans(), is_opened=st.booleans())
    def send_the_campaign(self, by_the_gm, is_edited, is_opened):
        """Only the GM renames it and only the player writes its note, so nothing clashes."""
        by_the_gm |= False not in self.campaigns
        sender = self.device if by_the_gm else self.player
        name, notes = self.campaigns.get(by_the_gm, (0, 0))
        if is_edited and by_the_gm:
            sender.open(self.campaign).type("name", f"Name {(name := name + 1)}").must_tap("rename")
        elif is_edited:
            sender.open(self.campaign.replace("campaign", "encounter") + "/0")
            sender.type("notes", f"Note {(notes := notes + 1)}").must_tap("save")
        self.campaigns[by_the_gm] = name, notes
        link = sender.link_from(self.campaign.replace("campaign", "send-campaign"))
        self.campaign_links.append((not by_the_gm, link, (name, notes)))
        if is_opened:
            self.open_a_link_to_the_campaign(-1)

    @precondition(lambda self: self.campaign_links and not self.device.is_unsaved)
    @rule(place=places)
    def open_a_link_to_the_campaign(self, place):
        is_for_the_gm, link, sent = self.campaign_links[place % len(self.campaign_links)]
        receiver = self.device if is_for_the_gm else self.player
        if not receiver.take(link).phone.screen.problems:  # Storage may have no room for it.
            known = self.campaigns.get(is_for_the_gm, (0, 0))
            self.campaigns[is_for_the_gm] = tuple(map(max, known, sent))

    @all_saved
    @rule(again=places)
    def revise_the_edition_and_send_it(self, again):
        """The player opens the new link, and then any of them once more."""
        device, word = self.device, next(self.words)
        device.open(f"#/edit-edition/{self.system}/{self.edition}").type("notes", word).must_tap(
            "save"
        )
        self.edition_links.append(device.link_from(f"#/share-edition/{self.system}/{self.edition}"))
        if self.edition_links[1:]:
            self.player.take(self.edition_links[-1])
        else:
            self.player.open(self.edition_links[0]).phone.tap("Keep it")
        self.player.take(self.edition_links[again % len(self.edition_links)])
        assert [it.edition.notes for it in self.player.repository.editions()] == [word]

    @all_saved
    @precondition(lambda self: self.edition_links)
    @rule(theirs=st.booleans())
    def revise_the_edition_on_both_phones(self, theirs):
        """The GM chooses between the two, and sends the choice back."""
        device, player, words = self.device, self.player, []
        ids = self.edition, player.repository.editions()[0].id
        for phone, id in zip((device, player), ids, strict=True):
            words.append(next(self.words))
            phone.open(f"#/edit-edition/{self.system}/{id}").type("notes", words[-1])
            phone.must_tap("save")
        device.open(player.link_from(f"#/share-edition/{self.system}/{ids[1]}"))
        device.must_tap("choose", theirs=theirs)
        player.take(device.link_from(f"#/share-edition/{self.system}/{self.edition}"))
        assert [it.edition.notes for it in player.repository.editions()] == [words[theirs]]

    @all_saved
    @rule()
    def revise_the_edition_in_two_tabs(self):
        tabs, words = (self.device, self.device.second_tab()), [next(self.words) for _ in "12"]
        for tab, word in zip(tabs, words, strict=True):
            tab.open(f"#/edit-edition/{self.system}/{self.edition}").type("notes", word)
        tabs[1].must_tap("save")
        assert not tabs[0].tap_big_button().phone.screen.notice
        (record,) = tabs[0].tap_big_button().repository.editions()
        assert [record.edition.notes, record.earlier[-1].notes] == words

    @all_saved
    @precondition(lambda self: self.edition_links)
    @rule(is_edited_here=st.booleans(), is_edited_there=st.booleans())
    def undo_deleting_the_edition_once_it_has_come_back(self, is_edited_here, is_edited_there):
        device, player, tab = self.device, self.player, self.device.second_tab()
        ids = self.edition, player.repository.editions()[0].id
        for phone, id, is_edited in zip(
            (device, player), ids, (is_edited_here, is_edited_there), strict=True
        ):
            if is_edited:
                phone.open(f"#/edit-edition/{self.system}/{id}").type("notes", next(self.words))
                phone.must_tap("save")
        both = [it.repository.editions()[0].edition for it in (device, player)]
        device.open(f"#/edition/{self.system}/{self.edition}").must_tap("delete")
        tab.open(player.link_from(f"#/share-edition/{self.system}/{ids[1]}")).must_tap("keep")
        device.phone.tap("Undo")
        device.tap("answer", keeps_both=False)
        (record,) = device.repository.editions()
        assert all(it in (record.edition, *record.earlier) for it in both)
        self.edition = record.id
        player.open(device.link_from(f"#/share-edition/{self.system}/{self.edition}"))
        player.tap("replace_stored")
        assert [it.edition for it in player.repository.editions()] == [record.edition]

    @all_saved
    @precondition(lambda self: False in self.campaigns)
    @rule()
    def undo_deleting_the_campaign_once_it_has_come_back(self):
        tab = self.device.second_tab()
        self.device.open(self.campaign).reach("name").must_tap("delete")
        tab.take(self.player.link_from(self.campaign.replace("campaign", "send-campaign")))
        self.device.phone.tap("Undo")
        self.campaigns[True] = tuple(map(max, *self.campaigns.values()))

    @all_saved
    @precondition(lambda self: self.tournament and not self.bracket.bouts)
    @rule(hero=st.sampled_from([0, 3]), is_merged=st.booleans())
    def dispute_a_bout_and_send_its_entrant_first(self, hero, is_merged):
        """Another phone fights the bout that the GM awards, and there the other entrant wins."""
        gm, other, id = self.device, Device(), self.ids[HEROES[hero]]
        gm.leave_room(None)
        assert other.merge(gm.backup())
        other.open(self.tournament).must_tap("start", pair=[0, 3], how="table")
        other.open(f"#/gm/{other.phone.app.route_args[0]}")
        other.must_tap("put", name="winner.1").must_tap("end")
        self.award(0, 0)
        gm.take(other.link_from(f"#/share-character/{id}"))
        if is_merged:
            assert gm.merge(other.backup())

    @all_saved
    @precondition(lambda self: self.tournament and not self.bracket.bouts)
    @rule(winner=st.sampled_from([0, 1]))
    def carry_the_tournament_on_in_two_places(self, winner):
        """Each of two phones awards a semi-final, and the GM's restores the other's backup."""
        gm, self.device = self.device, Device()
        gm.leave_room(None)
        assert self.device.merge(gm.backup())
        self.award(0, winner)
        backup, self.device = self.device.backup(), gm
        self.award(1, winner)
        assert gm.merge(backup)

    def _begun_by_the_player(self, id):
        """A fight between a hero and an example. There is none if the hero could not bear it."""
        player = self.player
        if player.lost(id, self.game.lost) >= FULL_HEALTH - _ELSEWHERE:
            return None
        player.open(f"#/character/{id}").must_tap("with_character")
        player.phone.tap("Add Example", place=-1)
        return player.phone.app.route_args[0] if player.tap("start") else None

    def _ended_by_the_player(self, fight, id, winner=None):
        player, game = self.player.open(f"#/fight/{fight}").open(f"#/gm/{fight}"), self.game
        if game.lost:
            left = FULL_HEALTH - player.lost(id, game.lost) - _ELSEWHERE
            player.type(f"gauge.0.{game.gauge}", str(left)).must_tap("amend")
        if winner is not None:
            player.must_tap("put", name=f"winner.{winner}")
        return player.must_tap("end")
