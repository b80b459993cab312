"""Documents: the records that a feature declares for itself, such as a campaign."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, ClassVar, Generic, Self, TypeVar

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from fightcard.core import registry
from fightcard.core.models import Model, Name, checked
from fightcard.errors import Refusal
from fightcard.fight.header import Id
from fightcard.formats.json_text import compact
from fightcard.formats.records import Time
from fightcard.formats.versions import Json, stamp, upgraded


def _as_imported(id: str, info: ValidationInfo) -> str:
    ids: Mapping[str, str] = info.context or {}
    return ids.get(id, id)


RecordId = Annotated[Id, AfterValidator(_as_imported)]
"""Refers to a character, an edition or a fight, and follows it if an import gives it another id.

That record may have been deleted since.
"""


class Document(Model):
    kind: ClassVar[str]
    """A noun in lower case. It is stored, and shown in the bin and on import."""
    migrations: ClassVar[tuple[Callable[[Json], Json], ...]] = ()
    """To change the fields, append a step: step n turns revision n into revision n + 1."""

    name: Name
    system: str

    @field_validator("system")
    @classmethod
    def _known_system(cls, system_id: str) -> str:
        return registry.listing(system_id).id


DocumentT = TypeVar("DocumentT", bound=Document, covariant=True)
DocumentTypes = Callable[[str], type[Document] | None]
"""Finds the model for a kind."""


class _DocumentFields(Model):
    id: Id
    updated: Time
    kind: str = Field(max_length=40)
    revision: int = Field(ge=1)
    content: Json


@dataclass(frozen=True, slots=True)
class DocumentRecord(Generic[DocumentT]):
    id: str
    document: DocumentT
    updated: datetime

    @staticmethod
    def read(data: object, types: DocumentTypes) -> "DocumentRecord[Document]":
        fields = checked(_DocumentFields, upgraded("document", data))
        model, content = types(fields.kind), fields.content
        if model is None or fields.revision > len(model.migrations) + 1:
            raise Refusal(f"This {fields.kind} comes from a newer Fightcard. Update the app.")
        for step in model.migrations[fields.revision - 1 :]:
            content = step(content)
        return DocumentRecord(fields.id, checked(model, content), fields.updated)

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def system(self) -> str:
        return self.document.system

    @property
    def content(self) -> Json:
        """All but when it was saved, and under which id."""
        it = self.document
        revision = len(it.migrations) + 1
        return {"kind": it.kind, "revision": revision, "content": it.model_dump(mode="json")}

    def text(self) -> str:
        return compact(stamp("document", self.id, self.updated) | self.content)

    def referring_to(self, ids: Mapping[str, str]) -> Self:
        """With each `RecordId` replaced by the id that its record has here."""
        model, content = type(self.document), self.content["content"]
        return replace(self, document=model.model_validate(content, context=ids))
