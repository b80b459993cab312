"""A campaign as it stands: its party from the roster, and the fight that an encounter would be."""

from dataclasses import dataclass, replace
from functools import cached_property

from fightcard.analysis.bots.bots import SENSIBLE
from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.facts import isolated
from fightcard.core.models import Sheet, checked
from fightcard.core.wear import Reserve, WornSheet
from fightcard.errors import Refusal
from fightcard.formats.records import CharacterRecord, FightSummary
from fightcard.table.showing import Showing
from fightcard_web.campaign.wounds import needs_rest
from fightcard_web.saved.models.campaign import Campaign, Encounter, Foe, Member, Played
from fightcard_web.saved.series import Hiding, hiding_in
from fightcard_web.seam.builder import Builder
from fightcard_web.seam.editions import sheet_under
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.line_up import Fighter, LineUp
from fightcard_web.shell.app import App


@dataclass(frozen=True, slots=True)
class Hero:
    member: Member
    character: CharacterRecord | None
    absence: str
    """Why they sit out, if they do."""

    @property
    def reserve(self) -> Reserve | None:
        sheet = self.character and self.character.sheet
        return sheet.reserve if isinstance(sheet, WornSheet) else None

    @property
    def remark(self) -> str:
        """Why they sit out, or else the wounds that their bar does not show."""
        sheet = self.character and self.character.sheet
        if self.absence or not isinstance(sheet, WornSheet):
            return self.absence
        return sheet.tell_wear(
            {key: it for key, it in sheet.wear.items() if key != sheet.main_wear}
        )


class Running:
    """A stored campaign together with the roster and the fights that it refers to."""

    def __init__(self, app: App, id: str) -> None:
        self.id, self._repository = id, app.repository
        self.campaign = app.repository.documents.required(Campaign, id).document
        self.system = registry.system(self.campaign.system)

    @classmethod
    def shown(cls, app: App) -> "Running":
        return cls(app, app.route_args[0])

    @property
    def route(self) -> str:
        return f"#/campaign/{self.id}"

    @property
    def is_duels(self) -> bool:
        return self.system.fighters[-1] == 2

    @cached_property
    def edition(self) -> Edition:
        return self.campaign.played_edition()

    @cached_property
    def builder(self) -> Builder[Sheet]:
        return builder_of(self.system.id, self.edition)

    @cached_property
    def heroes(self) -> list[Hero]:
        return [self._hero(member) for member in self.campaign.party]

    @property
    def absences(self) -> str:
        return " ".join(hero.absence for hero in self.heroes if hero.absence)

    @property
    def party_ids(self) -> list[str]:
        return [member.character for member in self.campaign.party]

    @property
    def able(self) -> list[CharacterRecord]:
        return [hero.character for hero in self.heroes if hero.character and not hero.absence]

    @property
    def tired(self) -> list[CharacterRecord]:
        return [it.character for it in self.heroes if it.character and needs_rest(it.character)]

    @property
    def must_rest(self) -> bool:
        """Whether nobody can fight until the party rests."""
        return bool(self.tired) and not self.able

    @cached_property
    def fights(self) -> list[Played]:
        """The campaign's fights, without those that were deleted before their end."""
        summary = self._repository.fight_summary
        return [it for it in self.campaign.fights if it.is_over or summary(it.fight)]

    @property
    def to_come(self) -> list[Encounter]:
        fought = {played.encounter for played in self.fights}
        return [it for it in self.campaign.encounters if it.key not in fought]

    @property
    def last_fight(self) -> FightSummary | None:
        return self._repository.fight_summary(self.fights[-1].fight) if self.fights else None

    @cached_property
    def hiding(self) -> Hiding:
        return hiding_in(self._repository, self.id)

    def showing_of(self, foe: Foe) -> Showing:
        return foe.showing or self.hiding.of_foes

    def as_offered(self, foe: Foe) -> Foe:
        """The foe with the hiding that the screen shows for it, so that no later fight lifts it."""
        showing = self.showing_of(foe)
        return foe if showing == "numbers" else foe.model_copy(update={"showing": showing})

    def up_to_date(self, foe: Foe) -> Foe:
        """With its character's present sheet, so that another GM sees a newer encounter."""
        character = self._character(foe.character)
        sheet = character.sheet.model_dump(mode="json") if character else foe.sheet
        return foe.model_copy(update={"sheet": sheet})

    def save(self, **changes: object) -> None:
        campaign = self.campaign.model_copy(update=changes)
        self.campaign = self._repository.documents.save(campaign, self.id).document

    def sheet_of(self, foe: Foe) -> Sheet:
        if character := self._character(foe.character):
            return character.sheet
        sheet = checked(self.system.sheet, foe.sheet)
        return sheet if foe.character or foe.is_one_off else self.edition.adapted(sheet)

    def foes_text(self, encounter: Encounter) -> str:
        names = ((isolated(self.sheet_of(foe).name), foe.copies) for foe in encounter.foes)
        return ", ".join(name + f" ×{copies}" * (copies > 1) for name, copies in names)

    def champion(self, encounter: Encounter) -> CharacterRecord | None:
        chosen = (it for it in self.able if it.id == encounter.champion)
        return next(chosen, next(iter(self.able), None))

    def line_up(self, encounter: Encounter) -> LineUp:
        """The party, and then the foes. Refused, with the reason, if it cannot be fought now."""
        party = self.able
        if self.is_duels and (champion := self.champion(encounter)):
            party = [champion]
        if not party:
            raise Refusal(
                "Nobody in the party can fight." if self.heroes else "There is no party yet."
            )
        if not encounter.foes:
            raise Refusal("It has no foes yet.")
        hidden, on_side = self.hiding.of_characters, self.builder.on_side
        fighters = [
            Fighter(on_side(it.sheet, is_party=True), it.id, showing=hidden.get(it.id, "numbers"))
            for it in party
        ]
        bot = SENSIBLE if encounter.are_bots else ""
        for foe in encounter.foes:
            sheet = self.sheet_of(foe)
            if reason := self._why_absent(sheet):
                raise Refusal(reason)
            sheet = on_side(sheet, is_party=False)
            fighters += [
                Fighter(sheet, foe.character or "", bot, self.showing_of(foe))
            ] * foe.copies
        line_up = LineUp.new(self.system.id, fighters, self.campaign.rulings, self.edition)
        line_up.header.rules()
        return line_up

    def _character(self, id: str | None) -> CharacterRecord | None:
        character = self._repository.character(id) if id else None
        if character is None or character.system != self.system.id:
            return None
        return replace(character, sheet=sheet_under(character, self.edition))

    def _hero(self, member: Member) -> Hero:
        character = self._character(member.character)
        if character is None:
            return Hero(member, None, f"{isolated(member.name)} is no longer in the roster.")
        return Hero(member, character, self._why_absent(character.sheet))

    def _why_absent(self, sheet: Sheet) -> str:
        if isinstance(sheet, WornSheet) and (reason := sheet.why_unfit()):
            return f"{isolated(sheet.name)} {reason}."
        if misfits := self.edition.misfits(sheet):
            return f"{isolated(sheet.name)} does not fit this campaign’s rules. {misfits[0]}"
        return ""
