"""Who stands against whom, and the totals that follow from that."""

from collections.abc import Sequence

from fightcard.core.protocol import Fate, Seat
from fightcard.errors import Refusal
from fightcard.rulesets.besm import totals
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.rulings import BesmRulings
from fightcard.rulesets.besm.sheet import BesmSheet
from fightcard.rulesets.besm.state import Pairing, State, Term, Total


class LineUp:
    """One defender against one or more attackers."""

    def __init__(
        self, sheets: Sequence[BesmSheet], rulings: BesmRulings, edition: BesmEdition
    ) -> None:
        self._edition = edition
        self._sheets = sheets
        self._rulings = rulings
        defenders = [seat for seat, sheet in enumerate(sheets) if sheet.defender] or [0]
        if len(defenders) > 1:
            raise Refusal(
                "Only one fighter can be the defender. "
                "Split many against many into fights of one against several."
            )
        self.defender = defenders[0]
        self.attackers = tuple(seat for seat in range(len(sheets)) if seat != self.defender)
        none_marked = not any(sheet.npc for sheet in sheets)
        self.npcs = frozenset(
            seat
            for seat, sheet in enumerate(sheets)
            if sheet.npc or (sheet.npc is None and none_marked and seat > 0)
        )
        self.chooses_facing = len(self.attackers) > 1 and rulings.defender_total == "faced"

    def standing_attackers(self, state: State) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.attackers if state.fighters[seat].standing)

    def opponents(self, state: State, seat: Seat) -> tuple[Seat, ...]:
        return self.standing_attackers(state) if seat == self.defender else (self.defender,)

    def penalty(self, state: State) -> Term | None:
        defences = self._sheets[self.defender].extra_defences
        return totals.outnumbered(len(self._engaged(state)), defences, self._rulings.gang_penalty)

    def faced(self, state: State) -> Seat:
        """The attacker that the defender chose or, failing that, the one who suits them best."""
        engaged = self._engaged(state)
        if state.facing in engaged:
            return state.facing
        return max(
            engaged or self.attackers,
            key=lambda seat: self._total(state, self.defender, seat).value,
        )

    def pairings(self, state: State, seat: Seat | None = None) -> tuple[Pairing, ...]:
        """The comparisons among those still standing: all of them, or one fighter's."""
        faced = self._defence(state, self.faced(state)) if self.chooses_facing else None
        return tuple(
            Pairing(
                attacker,
                self.defender,
                self._total(state, attacker, self.defender),
                faced or self._defence(state, attacker),
            )
            for attacker in self.standing_attackers(state)
            if seat in (None, self.defender, attacker)
        )

    def _defence(self, state: State, attacker: Seat) -> Total:
        return self._total(state, self.defender, attacker, self.penalty(state))

    def _total(self, state: State, seat: Seat, target: Seat, penalty: Term | None = None) -> Total:
        sheet, fighter = self._sheets[seat], state.fighters[seat]
        return totals.total(self._edition, sheet, fighter, self._sheets[target], penalty)

    def _engaged(self, state: State) -> list[Seat]:
        """A total covers the whole battle, so attackers who fell in it count. Leavers do not."""
        fallen = {p.attacker for p in state.pairings if state.fighters[p.attacker].fate is Fate.OUT}
        return [seat for seat in self.attackers if state.fighters[seat].standing or seat in fallen]
