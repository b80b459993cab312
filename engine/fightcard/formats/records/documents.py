"""Documents: the records that a feature declares for itself, such as a campaign."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Generic, Self, TypeVar

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from fightcard.core import registry
from fightcard.core.models import Model, Name, checked
from fightcard.errors import Refusal
from fightcard.fight.header import Id
from fightcard.formats.records.ancestry import Ancestry, with_state
from fightcard.formats.records.base import Editable, EditableFields
from fightcard.formats.records.versions import Json, upgraded


def _as_imported(id: str, info: ValidationInfo) -> str:
    ids: Mapping[str, str] = info.context or {}
    return ids.get(id, id)


RecordId = Annotated[Id, AfterValidator(_as_imported)]
"""Refers to a character, an edition or a fight, and follows it if an import gives it another id.

That record may have been deleted since.
"""


class Document(Model):
    kind: ClassVar[str] = ""
    """A noun in lower case. It is stored, and shown in the bin and on import."""
    migrations: ClassVar[tuple[Callable[[Json], Json], ...]] = ()
    """To change the fields, append a step: step n turns revision n into revision n + 1."""

    name: Name
    system: str

    @field_validator("system")
    @classmethod
    def _known_system(cls, system_id: str) -> str:
        return registry.listing(system_id).id

    def parts(self) -> Json:
        """What two devices may change independently, by key. See `parts.py`.

        A document that has none is kept twice once its copies have gone different ways.
        """
        return {}


DocumentT = TypeVar("DocumentT", bound=Document, covariant=True)


class _DocumentFields(EditableFields):
    kind: str = Field(max_length=40)
    revision: int = Field(ge=1)
    content: Json
    parts: dict[Annotated[str, Field(max_length=200)], Ancestry] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class DocumentRecord(Editable, Generic[DocumentT]):
    format: ClassVar = "document"

    document: DocumentT
    part_ancestries: Mapping[str, Ancestry] = field(default_factory=dict)

    @staticmethod
    def read(data: object, model: type[DocumentT]) -> "DocumentRecord[DocumentT]":
        it = checked(_DocumentFields, upgraded("document", data))
        if it.kind != model.kind or it.revision > len(model.migrations) + 1:
            raise Refusal(f"This {it.kind} comes from a newer Fightcard. Update the app.")
        content = it.content
        for step in model.migrations[it.revision - 1 :]:
            content = step(content)
        document = checked(model, content)
        return DocumentRecord(
            id=it.id,
            updated=it.updated,
            ancestry=it.ancestry,
            system=document.system,
            document=document,
            part_ancestries=it.parts,
        )

    @property
    def kind(self) -> str:
        return self.document.kind

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def content(self) -> Json:
        return self.document.model_dump(mode="json", exclude_defaults=True)

    @property
    def marks(self) -> Ancestry:
        """A migration or an import may have rewritten the content, and that is no edit."""
        return self.ancestry or with_state((), self.digest, self.updated)

    def fields(self) -> Json:
        it = self.document
        revision = len(it.migrations) + 1
        parts = {"parts": dict(self.part_ancestries)} if self.part_ancestries else {}
        content = it.model_dump(mode="json")
        return {"kind": it.kind, "revision": revision, "content": content} | parts

    def succeeding(self, earlier: Self | None) -> Self:
        record = Editable.succeeding(self, earlier)
        if earlier is None or not (values := earlier.document.parts()):
            return record
        from fightcard.formats.records.parts import Parts  # Start-up saves no document.

        before = Parts(values, earlier.part_ancestries)
        ancestries = before.changed_to(self.document.parts(), self.updated)
        return replace(record, part_ancestries=ancestries)

    def referring_to(self, ids: Mapping[str, str]) -> Self:
        model, content = type(self.document), self.document.model_dump(mode="json")
        parts = {
            ".".join(ids.get(step, step) for step in key.split(".")): marks
            for key, marks in self.part_ancestries.items()
        }
        document = model.model_validate(content, context=ids)
        return replace(self, document=document, part_ancestries=parts)
