"""When the last full backup was exported, and what work has been done since."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from pydantic_core import from_json

from fightcard.core.facts import listed
from fightcard.formats.records import FightSummary
from fightcard.formats.records.versions import time_text
from fightcard_web.saved.keys import BACKUP_PUT_OFF, FIGHTS, LAST_BACKUP, PREFIXES
from fightcard_web.saved.kinds import FIGHT, kind_of
from fightcard_web.saved.repository import Repository
from fightcard_web.shell.rendering import count

# Both are well inside the week after which Safari may clear a site.
_QUIET_AFTER = {LAST_BACKUP: timedelta(days=1), BACKUP_PUT_OFF: timedelta(days=3)}
_NEVER = datetime.min.replace(tzinfo=UTC)


def last_backup(repository: Repository) -> datetime | None:
    return _time(repository.storage.get(LAST_BACKUP))


def note_backup(repository: Repository, made: datetime) -> None:
    repository.storage.offer(LAST_BACKUP, time_text(made))


def note_put_off(repository: Repository) -> None:
    repository.storage.offer(BACKUP_PUT_OFF, time_text(repository.clock()))


def may_remind(repository: Repository) -> bool:
    """Whether to offer a backup: not soon after one was made, nor after an offer was declined."""
    now = repository.clock()
    times = ((_time(repository.storage.get(key)), quiet) for key, quiet in _QUIET_AFTER.items())
    return not any(time and abs(now - time) < quiet for time, quiet in times)


def work_in_no_backup(repository: Repository) -> Counter[str]:
    """How many records of each kind have changed since the last backup. It checks none of them."""
    since, changed = last_backup(repository) or _NEVER, Counter[str]()
    for prefix in (it for it in PREFIXES.values() if it != FIGHTS):
        for key, text in repository.storage.items(prefix).items():
            changed[kind_of(key, text).name] += _updated(text) > since
    changed[FIGHT.name] = sum(it.updated > since and _is_work(it) for it in repository.fights())
    return +changed


def told(kinds: Counter[str]) -> str:
    """Counts in words, such as "2 characters and 1 campaign". It is blank for nothing."""
    return listed([count(number, kind) for kind, number in kinds.items()]) if kinds else ""


def _is_work(fight: FightSummary) -> bool:
    """A fight between examples, played to try the app out, is not."""
    return bool(fight.title or fight.won or fight.lost or fight.holds_work)


def _updated(record_text: str) -> datetime:
    try:
        return _time(from_json(record_text)["updated"]) or _NEVER
    except (ValueError, TypeError, KeyError):
        return _NEVER


def _time(text: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(text or "").astimezone(UTC)
    except (ValueError, OverflowError):
        return None
