"""The editions within reach, each named by a key that fits in a route or a form."""

from dataclasses import dataclass
from enum import StrEnum

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.editions.versions import is_outdated, moved, renames_between
from fightcard.core.models import Sheet
from fightcard.errors import Refusal
from fightcard.formats.records import CharacterRecord, EditionRecord
from fightcard.links import decode_edition
from fightcard_web.saved.repository import Repository

AUTHORS = "authors"


class Origin(StrEnum):
    AUTHORS = "authors"
    OURS = "ours"
    STORED = "stored"
    EARLIER = "earlier"
    FIGHT = "fight"
    LINK = "link"


@dataclass(frozen=True, slots=True)
class KeyedEdition:
    system: str
    key: str
    """`authors`, `ours-PLACE`, a stored id, `earlier-DIGEST`, `fight-ID` or `link-CODE`."""
    origin: Origin
    edition: Edition

    @property
    def is_ours(self) -> bool:
        return self.origin is Origin.OURS


def editions_of(repository: Repository, system_id: str) -> list[KeyedEdition]:
    """The author's rules, then the shipped editions, then this device's."""
    system = registry.system(system_id)
    ours = enumerate(system.editions)
    stored = repository.editions(system_id)
    return [
        KeyedEdition(system_id, AUTHORS, Origin.AUTHORS, system.edition.authors()),
        *(
            KeyedEdition(system_id, f"ours-{place}", Origin.OURS, edition)
            for place, edition in ours
        ),
        *(KeyedEdition(system_id, it.id, Origin.STORED, it.edition) for it in stored),
    ]


def edition_by_key(repository: Repository, system_id: str, key: str) -> KeyedEdition:
    """Any edition within reach: on this device, frozen in a fight, or held in the key itself."""
    origin, _, rest = key.partition("-")
    found: KeyedEdition | None
    if origin == Origin.FIGHT:
        table = repository.table(rest)
        if table is None:
            raise Refusal("That edition belongs to a fight that is not on this device.")
        header = table.fight.header
        found = KeyedEdition(header.system, key, Origin.FIGHT, header.edition)
    elif origin == Origin.LINK:
        found = linked(rest)
    elif origin == Origin.EARLIER:
        earlier = (it for one in repository.editions(system_id) for it in earlier_versions(one))
        found = next((it for it in earlier if it.key == key), None)
    else:
        found = next((it for it in editions_of(repository, system_id) if it.key == key), None)
    if found is None or found.system != system_id:
        raise Refusal("That edition is not on this device. It may have been deleted.")
    return found


def linked(code: str) -> KeyedEdition:
    system_id, edition = decode_edition(code)
    return KeyedEdition(system_id, f"link-{code}", Origin.LINK, edition)


def same_on_device(repository: Repository, system_id: str, edition: Edition) -> KeyedEdition | None:
    """The one on this device that is exactly this edition, if there is one."""
    return next((it for it in editions_of(repository, system_id) if it.edition == edition), None)


def earlier_versions(record: EditionRecord) -> list[KeyedEdition]:
    """An edition's earlier versions, the latest first."""
    return [
        KeyedEdition(record.system, f"{Origin.EARLIER}-{it.digest}", Origin.EARLIER, it)
        for it in reversed(record.earlier)
    ]


def stored_version(
    repository: Repository, system_id: str, edition: Edition
) -> EditionRecord | None:
    """The stored edition that has this one's identity: this very version, or else the latest."""
    identity = edition.identity
    found = [it for it in repository.editions(system_id) if it.edition.identity == identity]
    return max(found, key=lambda it: (it.edition == edition, it.edition.version), default=None)


def newer_version(repository: Repository, system_id: str, edition: Edition) -> EditionRecord | None:
    """The stored edition that has overtaken this one, if any has."""
    if edition.is_authors:
        return None
    found = [it for it in repository.editions(system_id) if is_outdated(edition, it.edition)]
    if not found or same_on_device(repository, system_id, edition):
        return None
    identity = edition.identity
    return max(found, key=lambda it: (it.edition.identity == identity, it.edition.version))


def sheet_under(character: CharacterRecord, edition: Edition) -> Sheet:
    """A character's sheet with its ratings under the names that these rules give them."""
    own = character.edition
    if not (edition.lineage or (own and own.lineage)):
        return character.sheet
    own = own or edition.authors()
    is_renamed = bool(renames_between(own, edition))
    return moved(character.sheet, own, edition).sheet if is_renamed else character.sheet
