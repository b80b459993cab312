"""The exact outlook of any state of a duel, and the play that achieves it."""

from collections.abc import Hashable, Iterator, Sequence

from fightcard.analysis.chance import share
from fightcard.analysis.solver.game import AnyGame, Key, Outlook, Position, answers
from fightcard.analysis.solver.loops import solve_loop
from fightcard.analysis.solver.matrix import Mixes
from fightcard.core.choices import Choice
from fightcard.core.protocol import Choose, Seat
from fightcard.core.work import Work, portion


class Solver:
    """Fighters keep to their plans, and otherwise play their best. What is solved stays solved."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self._outlooks: dict[Key, Outlook] = {}
        self._play: dict[Key, Mixes] = {}

    @property
    def positions(self) -> int:
        return len(self._outlooks)

    def outlook(self, state: Hashable) -> Work[Outlook]:
        key = yield from self._solved(state)
        return _tidy(self._outlooks[key])

    def mix(self, state: Hashable, seat: Seat) -> Work[dict[Choice, float]]:
        """How often to make each pick, for a fighter who is being asked."""
        picks = self._picks(state)[seat]
        if len(picks) == 1:
            return {picks[0]: 1.0}
        key = yield from self._solved(state)
        return {picks[option]: chance for option, chance in self._play[key][seat]}

    def worths(
        self, state: Hashable, seat: Seat, only: Sequence[Choice] = ()
    ) -> Work[dict[Choice, float]]:
        """The worth of each candidate, or of `only` these picks, against the other's best play."""
        picks = self._picks(state)
        other = 1 - seat
        replies: list[tuple[dict[Seat, Choice], float]] = [({}, 1.0)]
        if picks[other]:
            mix = yield from self.mix(state, other)
            replies = [({other: reply}, chance) for reply, chance in mix.items()]
        worths = dict.fromkeys(only or picks[seat], 0.0)
        for pick in worths:
            for reply, chance in replies:
                after, _ = self.game.rules.apply(state, {seat: pick, **reply})
                outlook = yield from self.outlook(after)
                worths[pick] += chance * worth_to(seat, outlook)
        return worths

    def coming_rolls(self, state: Hashable) -> Work[list[tuple[float, Hashable]]]:
        """The states in which the next dice may be rolled, each with its chance."""
        question = self.game.rules.ask(state)
        if not isinstance(question, Choose):
            return [(1.0, state)]
        key = yield from self._solved(state)
        rows, columns = self._play[key]
        cells = answers(self.game.picks(state, question))
        coming = []
        for i, first in rows:
            for j, second in columns:
                later = yield from self.coming_rolls(self.game.rules.apply(state, cells[i][j])[0])
                coming += [(first * second * chance, rolling) for chance, rolling in later]
        return coming

    def _picks(self, state: Hashable) -> list[Sequence[Choice]]:
        question = self.game.rules.ask(state)
        assert isinstance(question, Choose)
        return self.game.picks(state, question)

    def _solved(self, state: Hashable) -> Work[Key]:
        root = self.game.key(state)
        if self._is_known(root):
            return root
        size, done = self.game.size(state), 0
        for loop in self._loops(root):
            if loop:
                progress = min(done / size, 0.99)
                solutions = yield from portion(solve_loop(loop, self._outlooks), progress, progress)
                for key, solution in zip(loop, solutions, strict=True):
                    self._outlooks[key], self._play[key] = solution
                done += len(loop)
            yield min(done / size, 0.99)
        return root

    def _is_known(self, key: Key) -> bool:
        if isinstance(key, Outlook):
            self._outlooks[key] = key
        return key in self._outlooks

    def _loops(self, root: Key) -> Iterator[dict[Key, Position]]:
        """The unsolved strongly connected components below `root`, the last-played first.

        This is Gabow's search, without recursion. An empty loop is just a chance to pause.
        """
        known = self._outlooks
        stack: list[tuple[Key, Position]] = []
        places: dict[Key, int] = {}
        loop_starts: list[int] = []
        path: list[tuple[int, Iterator[Key]]] = [(-1, iter([root]))]
        while path:
            place, sequels = path[-1]
            for key in sequels:
                if key in places:
                    while loop_starts[-1] > places[key]:
                        loop_starts.pop()
                elif not self._is_known(key):
                    expanding = self.game.expanding(key)
                    try:
                        while True:
                            next(expanding)
                            yield {}
                    except StopIteration as expanded:
                        position = expanded.value
                    places[key] = len(stack)
                    loop_starts.append(len(stack))
                    cells = (cell for row in position.cells for cell in row)
                    unknown = [k for cell in cells for k in cell.keys if k not in known]
                    path.append((len(stack), iter(unknown)))
                    stack.append((key, position))
                    break
            else:
                path.pop()
                if loop_starts and loop_starts[-1] == place:
                    loop_starts.pop()
                    loop = dict(stack[place:])
                    del stack[place:]
                    for key in loop:
                        del places[key]
                    yield loop


def worth_to(seat: Seat, outlook: Outlook) -> float:
    mine, theirs = (outlook.loss, outlook.win) if seat else (outlook.win, outlook.loss)
    half = (outlook.draw + outlook.never) / 2
    return share(mine + half, theirs + half)


def _tidy(outlook: Outlook) -> Outlook:
    """Undo rounding at the ends, so that only what is certain has a chance of 1."""
    ends = outlook[:4]
    shares = [share(part, sum(ends[:i] + ends[i + 1 :])) for i, part in enumerate(ends)]
    return Outlook._make([*shares, outlook.rounds, min(outlook.tallied, 1.0)])
