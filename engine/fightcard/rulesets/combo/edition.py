"""Combo's numbers, tokens and maneuvers as data. The defaults are the author's rules."""

from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import (
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from fightcard.core.editions.edition import Difference
from fightcard.core.facts import isolated
from fightcard.core.models import Name, Sheet, clean_name
from fightcard.core.powers.holders import PoweredEdition
from fightcard.core.powers.models import Changes
from fightcard.errors import Refusal
from fightcard.rulesets.combo.maneuvers import oddities, wording
from fightcard.rulesets.combo.maneuvers.model import (
    AUTHORS_MANEUVERS,
    MAX_AGAINST,
    MAX_DIE,
    Maneuver,
)
from fightcard.rulesets.combo.powers import SCOPE
from fightcard.rulesets.combo.sheet import ComboSheet, each_once
from fightcard.rulesets.combo.tokens import (
    AUTHORS_TOKENS,
    MAX_TOKENS,
    Token,
    TokenKinds,
    spelled,
    token_label,
)

MAX_MANEUVERS = 40
MAX_KEY = 40
# A maneuver's key is an action in the log, and a token's name is an argument or a gauge.
RESERVED_KEYS = (
    "pass",
    "shed",
    "backlash",
    "take_die",
    "use_weapon",
    "improvise",
    "amend",
    "yield",
)
_ARGUMENTS = ("target", "damage", "health")


class ComboEdition(PoweredEdition):
    scope = SCOPE

    die: int = Field(6, ge=2, le=MAX_DIE, title="Die", description="The sides of a pool’s dice.")
    success_from: int = Field(
        5, ge=1, le=MAX_DIE, title="Success from", description="The lowest face that is a success."
    )
    step: int = Field(
        2,
        ge=1,
        le=MAX_AGAINST,
        title="Step",
        description="The gap between successes and the number to meet that makes one step.",
    )
    tokens: tuple[Name, ...] = Field(
        AUTHORS_TOKENS,
        max_length=MAX_TOKENS,
        title="Tokens",
        description="Setups place them and procs spend them.",
    )
    token_effects: dict[Name, Changes] = Field(
        default_factory=dict,
        max_length=MAX_TOKENS,
        title="What tokens do",
        description="What each token that a fighter holds adds to their numbers.",
    )
    maneuvers: dict[str, Maneuver] = Field(
        default_factory=lambda: dict(AUTHORS_MANEUVERS),
        max_length=MAX_MANEUVERS,
        title="Maneuvers",
        description="What a fighter may do in a turn.",
    )
    """The maneuvers, written as changes to the author's by key and field. `None` removes one."""

    def written(self) -> dict[str, object]:
        plain = [key for key in type(self).model_fields if key != "maneuvers"]
        changed = {key for key in plain if getattr(self, key) != _default(key)}
        written: dict[str, object] = self.model_dump(mode="json", include=changed)
        maneuvers: dict[str, object] = dict.fromkeys(self._removed)
        for key, maneuver in self.maneuvers.items():
            if maneuver != AUTHORS_MANEUVERS.get(key):
                maneuvers[key] = _written(maneuver, AUTHORS_MANEUVERS.get(key))
        return written | {"maneuvers": maneuvers} if maneuvers else written

    @property
    def listed_names(self) -> list[str]:
        return [*self.tokens, *self.maneuvers]

    def changes(self, field: str) -> bool:
        """Whether a field is changed, or one entry such as `maneuvers.feint` or `tokens.burn`."""
        top, _, entry = field.partition(".")
        if not entry:
            return super().changes(field)
        if top == "tokens":
            return entry not in AUTHORS_TOKENS
        return self.maneuvers.get(entry) != AUTHORS_MANEUVERS.get(entry)

    def tell_difference(self, key: str, before: Self) -> Iterator[Difference]:
        if key == "tokens":
            yield from wording.token_differences(before.tokens, self.tokens)
        elif key == "token_effects":
            yield from wording.token_effect_differences(before.token_effects, self.token_effects)
        elif key == "maneuvers":
            kinds = TokenKinds(tuple(dict.fromkeys(self.tokens + before.tokens)))
            yield from wording.maneuver_differences(before.maneuvers, self.maneuvers, kinds)
            effects = {name: it.effects for name, it in before.maneuvers.items()}
            if any(it.effects != effects.get(name) for name, it in self.maneuvers.items()):
                yield Difference(key, "Here W is the weapon’s damage, and N the tokens spent.")
        else:
            yield from super().tell_difference(key, before)

    def misfits(self, sheet: Sheet) -> Sequence[Refusal]:
        assert isinstance(sheet, ComboSheet)
        found = [
            Refusal(
                f"{isolated(sheet.name)} is immune to “{token_label(token)}”, "
                "but these rules have no such token.",
                f"immunities.{place}",
            )
            for place, token in enumerate(sheet.immunities)
            if spelled(token, self.tokens) not in self.tokens and not self.has_removed(token)
        ]
        return found + [
            Refusal(
                f"{isolated(sheet.name)} knows “{isolated(wording.title_of(key))}”, "
                "but these rules have no such maneuver.",
                f"maneuvers.{place}",
            )
            for place, key in enumerate(sheet.maneuvers or ())
            if self.key_of(key) is None and not self.has_removed(key)
        ]

    def fitted(self, sheet: Sheet) -> ComboSheet:
        """The sheet with its names spelled as in these rules, and without any that they lack."""
        assert isinstance(sheet, ComboSheet)
        tokens = (spelled(token, self.tokens) for token in sheet.immunities)
        changes = {"immunities": tuple(token for token in tokens if token in self.tokens)}
        if sheet.maneuvers:
            changes["maneuvers"] = each_once(
                [k for it in sheet.maneuvers if (k := self.key_of(it))]
            )
        return sheet.model_copy(update=changes)

    def adapted(self, sheet: Sheet) -> Sheet:
        """A new token in the very place of one of the author's is that token, renamed."""
        assert isinstance(sheet, ComboSheet)
        authors = type(self)().tokens
        places = zip(authors, self.tokens, strict=False)
        renamed = {old: new for old, new in places if old not in self.tokens and new not in authors}
        immunities = tuple(renamed.get(token, token) for token in sheet.immunities)
        return self.fitted(sheet.model_copy(update={"immunities": immunities}))

    def warnings(self) -> Sequence[str]:
        return list(oddities.in_edition(self.tokens, self.maneuvers, self.token_effects))

    def key_of(self, name: str) -> str | None:
        """The key of the maneuver that a person means by a key or a title."""
        titles = {it.title: key for key, it in self.maneuvers.items()}
        key = spelled(name, self.maneuvers)
        return key if key in self.maneuvers else titles.get(spelled(name, titles))

    @property
    def _removed(self) -> list[str]:
        return [key for key in AUTHORS_MANEUVERS if key not in self.maneuvers]

    @field_serializer("maneuvers", mode="wrap")
    def _with_removals(
        self, maneuvers: dict[str, Maneuver], dump: SerializerFunctionWrapHandler
    ) -> dict[str, object]:
        """Dump the removed maneuvers as nulls, or they would come back when the dump is read."""
        dumped: dict[str, object] = dump(maneuvers)
        return dumped | dict.fromkeys(self._removed)

    @field_validator("tokens")
    @classmethod
    def _usable_tokens(cls, written: tuple[Token, ...]) -> tuple[Token, ...]:
        tokens = tuple(spelled(token, AUTHORS_TOKENS) for token in written)
        for place, token in enumerate(tokens):
            if token.casefold() in _ARGUMENTS:
                message = f"A token cannot be called “{token}”: a fight already uses that word."
                raise Refusal(message, str(place))
            if spelled(token, tokens[:place]) in tokens[:place]:
                raise Refusal(f"Two tokens are called “{token_label(token)}”.", str(place))
        return tokens

    @field_validator("token_effects")
    @classmethod
    def _effects_of_listed_tokens(
        cls, written: dict[Token, Changes], info: ValidationInfo
    ) -> dict[Token, Changes]:
        tokens, effects = info.data.get("tokens", tuple(written)), {}
        for name, changes in written.items():
            if (token := spelled(name, tokens)) not in tokens:
                message = f"“{token_label(name)}” has an effect, but is not one of the tokens."
                raise Refusal(message, name)
            if token in effects:
                raise Refusal(f"The effect of {token_label(token)} is given twice.", name)
            effects[token] = changes
        return {token: changes for token, changes in effects.items() if changes != Changes()}

    @field_validator("maneuvers", mode="before")
    @classmethod
    def _merged(cls, written: object) -> object:
        if not isinstance(written, dict):
            return written
        too_many = Refusal(f"An edition can have at most {MAX_MANEUVERS} maneuvers.")
        if len(written) > MAX_MANEUVERS + len(AUTHORS_MANEUVERS):
            raise too_many
        merged: dict[str, object] = dict(AUTHORS_MANEUVERS)
        seen: list[str] = []
        for name, given in written.items():
            key = _usable_key(str(name), seen)
            seen.append(key)
            authors = AUTHORS_MANEUVERS.get(key)
            if isinstance(given, dict):
                merged[key] = (
                    dict(authors) if authors else {"title": wording.title_of(key)}
                ) | given
            elif given is not None:
                merged[key] = given
            elif merged.pop(key, None) is None:
                raise Refusal(f"The author has no maneuver “{key}” to remove.", key)
        if len(merged) > MAX_MANEUVERS:
            raise too_many
        if not merged:
            raise Refusal("An edition needs at least one maneuver.")
        return merged

    @field_validator("maneuvers")
    @classmethod
    def _tokens_as_listed(
        cls, maneuvers: dict[str, Maneuver], info: ValidationInfo
    ) -> dict[str, Maneuver]:
        tokens = info.data.get("tokens", ())
        for key, maneuver in maneuvers.items():
            if any(token not in tokens for _, token in maneuver.tokens_named()):
                maneuvers[key] = maneuver.respelled(tokens)
        return maneuvers

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        if self.success_from > self.die:
            raise Refusal(
                f"A d{self.die} cannot show {self.success_from}, so no die would be a success.",
                "success_from",
            )
        for key, maneuver in self.maneuvers.items():
            if not maneuver.defences and maneuver.against is None:
                raise Refusal(
                    f"{maneuver.label} needs a defence or a fixed number to roll against.",
                    f"maneuvers.{key}.defences",
                )
            if maneuver.aims_at_all and maneuver.spends:
                raise Refusal(
                    f"{maneuver.label} aims at {wording.AIMS[maneuver.aim]}, "
                    "so it cannot spend tokens.",
                    f"maneuvers.{key}.spends",
                )
            for path, token in maneuver.tokens_named():
                if token not in self.tokens:
                    raise Refusal(
                        f"{maneuver.label} uses “{token_label(token)}”, "
                        "which is not one of the tokens.",
                        f"maneuvers.{key}.{path}",
                    )
        return self


def _default(field: str) -> object:
    return ComboEdition.model_fields[field].get_default(call_default_factory=True)


def _usable_key(name: str, taken: Sequence[str]) -> str:
    if not name.strip() or len(name) > MAX_KEY or not name.isprintable():
        raise Refusal(f"A maneuver’s key must be one line of 1 to {MAX_KEY} characters.")
    key = spelled(clean_name(name), AUTHORS_MANEUVERS)
    if key.casefold() in RESERVED_KEYS:
        raise Refusal(f"A maneuver’s key cannot be “{key}”: a fight already uses that word.", key)
    if spelled(key, taken) in taken:
        raise Refusal(f"Two maneuvers have the key “{key}”.", key)
    return key


def _written(maneuver: Maneuver, authors: Maneuver | None) -> dict[str, object]:
    """All of a new maneuver, or the fields that differ from the author's. Zeroes are left out."""
    short: dict[str, object] = maneuver.model_dump(mode="json", exclude_defaults=True)
    if authors is None:
        return short
    full = maneuver.model_dump(mode="json")
    return {
        field: short.get(field, {} if isinstance(full[field], dict) else full[field])
        for field, value in maneuver
        if value != getattr(authors, field)
    }
