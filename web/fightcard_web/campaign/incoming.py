"""`#/g/CODE` and `#/n/CODE`: another GM's campaign or encounter. Nothing is kept until a tap."""

from dataclasses import dataclass, replace
from functools import lru_cache

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.core.models import MAX_NAME
from fightcard.core.wear import with_wear
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.formats.backup import Backup, read_backup
from fightcard.formats.records import CharacterRecord, DocumentRecord
from fightcard.formats.records.ancestry import Age
from fightcard.formats.records.base import id_from
from fightcard.links.encoding.envelope import damaged
from fightcard.links.encoding.packing import unpack
from fightcard.links.kinds import Kind
from fightcard_web.backup.importing import planned
from fightcard_web.backup.plan import Plan, Step, Verdict
from fightcard_web.campaign.running import Running
from fightcard_web.campaign.sending import standing_alone
from fightcard_web.saved.arrivals import Standing
from fightcard_web.saved.campaigns.merging import CampaignMerge, encounter_merge, marks_of
from fightcard_web.saved.kinds import read_record
from fightcard_web.saved.models.campaign import Campaign, Encounter, Foe
from fightcard_web.sharing.arrival import taken
from fightcard_web.sharing.landing import Caption, Landing
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import count, macro
from fightcard_web.shell.routing import action

_TEMPLATE = "campaign/incoming.html"
_THEIRS = " (theirs)"


@dataclass(frozen=True, slots=True)
class Sent:
    backup: Backup
    record: DocumentRecord[Campaign]

    @property
    def campaign(self) -> Campaign:
        return self.record.document


@lru_cache(maxsize=2)
def _read(kind: Kind, route: str) -> Sent:
    """Read a link that holds one campaign and characters. The preview would name nothing else."""
    _, text = unpack(kind, route)
    if not isinstance(text, str):
        raise damaged()
    backup = read_backup(text.encode(), read_record)
    match [it for it in backup.records if not isinstance(it, CharacterRecord)]:
        case [DocumentRecord(document=Campaign() as campaign) as record] if not (
            backup.drafts
            or backup.unreadable
            or (kind is Kind.ENCOUNTER and not campaign.encounters)
        ):
            return Sent(backup, record)
    raise damaged()


class _Campaigns(Landing[Sent]):
    def decode(self, route: str) -> Sent:
        return _read(Kind.CAMPAIGN, route)

    def caption(self, app: App, it: Sent) -> Caption:
        detail = count(len(it.campaign.encounters), "encounter")
        return Caption("A campaign", it.campaign.name, detail, it.campaign.system)

    def show(self, app: App, it: Sent) -> Page:
        campaign, plan = it.campaign, _plan(app, it.backup)
        standing, listing = _standing(plan), registry.listing(campaign.system)
        body = macro(_TEMPLATE, "campaign", app.form, campaign, listing, plan, standing)
        bar = macro(_TEMPLATE, "campaign_bar", standing, _step(plan).id)
        return Page("A campaign", body, bar, system=campaign.system, passing=True)


class _Encounters(Landing[Sent]):
    def decode(self, route: str) -> Sent:
        return _read(Kind.ENCOUNTER, route)

    def caption(self, app: App, it: Sent) -> Caption:
        detail = count(sum(foe.copies for foe in it.campaign.encounters[0].foes), "foe")
        return Caption("An encounter", it.campaign.name, detail, it.campaign.system)

    def show(self, app: App, it: Sent) -> Page:
        sent, merge = it.campaign, _merge_at_home(app, it)
        homes = [
            home
            for home in app.repository.documents.all(Campaign)
            if home.system == sent.system and not (merge and merge.stored.id == home.id)
        ]
        standing, listing = _standing_at_home(merge), registry.listing(sent.system)
        body = macro(_TEMPLATE, "encounter", app.form, sent, listing, homes, merge, standing)
        bar = macro(_TEMPLATE, "encounter_bar", homes, merge, standing)
        return Page("An encounter", body, bar, system=sent.system, passing=True)


CAMPAIGNS, ENCOUNTERS = _Campaigns(), _Encounters()


def _plan(app: App, backup: Backup) -> Plan:
    """A campaign arrives as any file does, since its characters come with it."""
    return finish(planned(app.repository, backup))


def _step(plan: Plan) -> Step:
    return next(it for it in plan.steps if it.kind == Campaign.kind)


def _standing(plan: Plan) -> Standing:
    verdict = _step(plan).verdict
    if verdict in (Verdict.NEW, Verdict.BOTH):
        return Standing.NEW
    if plan.questions or any(it.changes or it.verdict is Verdict.NEW for it in plan.steps):
        return Standing.UPDATE
    return Standing.OLDER if verdict is Verdict.OLDER else Standing.SAME


def _merge_at_home(app: App, sent: Sent) -> CampaignMerge | None:
    """With the campaign that has this encounter already. Of several, the last to be saved."""
    id = sent.campaign.encounters[0].id
    for home in app.repository.documents.all(Campaign):
        ours = next((it for it in home.document.encounters if it.id == id), None)
        if ours and home.system == sent.campaign.system:
            running = Running(app, home.id)
            theirs = sent.campaign.under(running.edition).encounters[0]
            foes = (_as_at_home(running, ours, foe) for foe in theirs.foes)
            theirs = theirs.model_copy(update={"foes": tuple(foes)})
            return encounter_merge(theirs, sent.record, home, app.repository.clock())
    return None


def _as_at_home(running: Running, ours: Encounter, foe: Foe) -> Foe:
    """A foe that comes back with the same build is still the roster's, whatever its wounds."""
    build = with_wear(running.sheet_of(foe), {})
    for it in ours.foes:
        if with_wear(running.sheet_of(it), {}) == build:
            showing = (
                it.showing if standing_alone(running, it).showing == foe.showing else foe.showing
            )
            return it.model_copy(update={"copies": foe.copies, "showing": showing})
    return foe


def _standing_at_home(merge: CampaignMerge | None) -> Standing:
    if merge is None:
        return Standing.NEW
    if merge.clashes or merge.changes:
        return Standing.UPDATE
    return Standing.SAME if merge.age is Age.SAME else Standing.OLDER


def _open(app: App, campaign_id: str, name: str, news: str) -> None:
    app.forget_form()
    app.go(f"#/campaign/{campaign_id}", replace=True)
    app.tell_saved(f"{isolated(name)} {news}.")


@action
def keep(app: App, beside_mine: bool = False) -> None:
    """Kept beside ours, it becomes another campaign. Its characters stay themselves."""
    sent = CAMPAIGNS.decode(app.route)
    backup = sent.backup
    if beside_mine:
        name = sent.campaign.name[: MAX_NAME - len(_THEIRS)] + _THEIRS
        other = replace(
            sent.record,
            id=id_from(sent.record.id + sent.record.digest),
            document=sent.campaign.model_copy(update={"name": name}),
            ancestry=(),
        )
        backup = replace(backup, records=[*backup.characters, other])
    plan = _plan(app, backup)
    answers = {it.stored.id: taken(app.form, it.stored.id, it.clashes) for it in plan.questions}
    plan.carry_out(answers)
    step = _step(plan)
    stored = app.repository.documents.required(Campaign, step.id)
    _open(app, step.id, stored.name, "is kept" if step.verdict is Verdict.NEW else "is up to date")


@action
def update_encounter(app: App) -> None:
    sent = ENCOUNTERS.decode(app.route)
    merge = _merge_at_home(app, sent)
    record = merge.result(taken(app.form, merge.stored.id, merge.clashes)) if merge else None
    if record is None:
        raise Refusal("That encounter is no longer in any of your campaigns.")
    app.repository.documents.store(Campaign).put(record)
    _open(app, record.id, sent.campaign.name, "is up to date")


@action
def add_to(app: App, campaign_id: str = "") -> None:
    """Add the encounter to a campaign. With no id, it begins one under its own rules."""
    documents, sent = app.repository.documents, ENCOUNTERS.decode(app.route)
    home = sent.campaign.model_copy(update={"party": (), "encounters": (), "fights": ()})
    if campaign_id:
        home = documents.required(Campaign, campaign_id).document
    encounter = sent.campaign.under(home.played_edition()).encounters[0]
    as_sent = {"key": encounter.key, "id": encounter.id}
    if any(it.model_copy(update=as_sent) == encounter for it in home.encounters):
        raise Refusal(f"{isolated(encounter.name)} is in that campaign already.")
    with app.repository.together():
        record = documents.save(home.with_encounter(encounter), campaign_id or None)
        if record.document.encounters[-1].id == encounter.id:
            # Its next copy is compared with the state in which it arrived.
            marks = {**record.part_ancestries, **marks_of(encounter, sent.record)}
            documents.store(Campaign).put(replace(record, part_ancestries=marks))
    _open(app, record.id, encounter.name, "is added")
