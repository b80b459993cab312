"""A study as the code in a link: its match-up, and how its controls are set."""

from pydantic import Field

from fightcard.analysis.lab.cases import Case
from fightcard.core.models import Model, checked
from fightcard.formats.files import read_json
from fightcard.links.encoding.envelope import WITH_EDITION, lowest_version, unwrap, wrap
from fightcard.links.encoding.packing import Reader, Writer
from fightcard.links.kinds import Kind


class LinkedStudy(Model):
    case: Case
    settings: dict[str, str] = Field(default_factory=dict, max_length=100)


def encode_study(study: LinkedStudy) -> str:
    inner, outer = Writer(), Writer()
    inner.text(study.model_dump_json())
    outer.deflate(inner)
    header = study.case.header
    sheets = (sheet.model_dump(mode="json") for sheet in header.fighters)
    version = lowest_version(header.edition.written(), *sheets, *study.case.entrants)
    return wrap(Kind.STUDY, bytes(outer.data), max(WITH_EDITION, version))


def decode_study(text: str) -> LinkedStudy:
    inner = Reader(unwrap(Kind.STUDY, text)).inflate()
    written = inner.text()
    inner.end()
    return checked(LinkedStudy, read_json(written.encode()))
