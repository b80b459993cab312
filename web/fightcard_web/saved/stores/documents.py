"""The stores of the documents, reached by their models."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import TypeVar, cast

from fightcard.core.models import checked
from fightcard.formats.records import Document, DocumentRecord, Record
from fightcard_web.saved.stores.store import EditableStore, Store

D = TypeVar("D", bound=Document)


class Documents:
    def __init__(self, stores: Mapping[str, Store[Record]], clock: Callable[[], datetime]) -> None:
        self._stores = stores
        self._clock = clock

    def store(self, model: type[D]) -> EditableStore[DocumentRecord[D]]:
        return cast("EditableStore[DocumentRecord[D]]", self._stores[model.kind])

    def count(self, kind: str) -> int:
        return self._stores[kind].count()

    def all(self, model: type[D]) -> list[DocumentRecord[D]]:
        """The documents of one model, the last to be saved first."""
        return sorted(self.store(model).all(), key=lambda it: (it.updated, it.id), reverse=True)

    def get(self, model: type[D], id: str) -> DocumentRecord[D] | None:
        return self.store(model).get(id)

    def required(self, model: type[D], id: str) -> DocumentRecord[D]:
        return self.store(model).required(id)

    def save(self, document: D, id: str | None = None) -> DocumentRecord[D]:
        """Check a document and store it. It may come from `model_copy`, which checks nothing."""
        valid = checked(type(document), document.model_dump(mode="json"))
        store = self.store(type(document))
        return store.save(
            DocumentRecord(
                id=store.id_for(id), updated=self._clock(), system=valid.system, document=valid
            )
        )
