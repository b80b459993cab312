"""Every forecast and preview is held to what play then does."""

import re
from collections import Counter
from random import Random

import pytest

from fightcard.analysis import pools
from fightcard.core.protocol import Roll
from fightcard.core.typed.notation import Dice
from fightcard.rulesets.combo.analysis.forecast import forecast
from fightcard.rulesets.combo.play.facts import Change, Healed, Hit, Judged, TokensChanged
from fightcard.rulesets.combo.play.state import Attempt, Phase
from fightcard_web.systems.combo.fight import previews
from support.combo import BANDIT, HERO, adversary, amend, hero, staged, under
from support.line_ups import random_rulings
from support.line_ups.combo import edition, line_up
from support.play import random_choice, random_move

HEALTHY = 5_000


def test_a_hero_immune_to_vulnerable_overpowers_at_no_cost():
    for immunities, cost in ([], 1), (["vulnerable"], 0):
        turns = staged(hero(immunities=immunities), adversary()).fight.rules.turns
        assert forecast(turns, Attempt(HERO, "overpower", BANDIT)).mean_cost == pytest.approx(cost)


def declared_at_random(random):
    """A random edition, switches, sheets and tokens, with a random maneuver just declared."""
    written = edition("combo", random) if random.random() < 0.7 else None
    rulings = random_rulings("combo", random)
    if written and written["die"] > 6:
        rulings["pick_a_die"] = False  # There would be too many hands to list.
    sheets = line_up("combo", rulings, random, written)
    table = under(written, *(sheet | {"health": HEALTHY} for sheet in sheets), **rulings)
    rules = table.fight.rules
    for seat in range(len(sheets)):
        gauges = rules.gauges(table.fight.now.state, seat)[1:]
        amend(table, seat, **{it.key: random.choice([0, 0, 1, 2, 3, 98]) for it in gauges})
        amend(table, seat, health=HEALTHY - random.choice([0, 1, 9]))
    while True:
        offer = table.to_pick and random.choice(table.to_pick)
        choice = offer and random_choice(offer.options, random)
        if choice and choice.action in rules.maneuvers and rules.kinds.named_in(choice).total < 8:
            return rules, rules.apply(table.fight.now.state, {offer.seat: choice})[0]
        random_move(table, random)


def endings(rules, state, chance=1.0, facts=()):
    """Every way that the rules can finish the turn, with the choices that a forecast assumes."""
    question, attempt = state.attempt and rules.ask(state), state.attempt
    if attempt is None:
        yield chance, facts
        return
    if isinstance(question, Roll):
        branches = pools.chances(question.pools[0]).items()
    else:
        steps = {it: rules.apply(state, {attempt.seat: it}) for it in question.offers[0].choices()}
        if state.phase is Phase.BACKLASH:
            best = min(steps, key=lambda it: steps[it][0].fighters[attempt.seat].tokens.total)
        else:
            best = max(
                steps,
                key=lambda it: round(
                    mean(endings(rules, steps[it][0], 1, steps[it][1]))["damage"], 9
                ),
            )
        branches = [(best, 1.0)]
    for answer, share in branches:
        after, more = rules.apply(state, {attempt.seat: answer})
        yield from endings(rules, after, chance * share, facts + more)


def mean(ways):
    found = Counter()
    for chance, facts in ways:
        for fact in facts:
            match fact:
                case Judged():
                    found[fact.outcome] += chance
                case Hit():
                    found["damage"] += chance * fact.damage
                case Healed():
                    found["healing"] += chance * fact.healing
    return found


def moved(facts, holder):
    """Each token's net change."""
    net = Counter()
    for fact in facts:
        if isinstance(fact, TokensChanged) and fact.holder == holder:
            sign = {Change.GAINED: 1, Change.LOST: -1, Change.RESISTED: 0}[fact.change]
            net.update({token: sign * count for token, count in fact.tokens.counts.items()})
    return net


@pytest.mark.parametrize("seed", range(120))
def test_a_forecast_is_the_mean_of_every_way_that_play_can_go(seed):
    rules, state = declared_at_random(Random(seed))
    attempt, ways = state.attempt, list(endings(rules, state))
    expected, played = forecast(rules.turns, attempt, state.fighters), mean(ways)
    odds = expected.odds
    assert odds.outcomes == pytest.approx({outcome: played[outcome] for outcome in odds.outcomes})
    assert odds.mean_damage == pytest.approx(played["damage"])
    assert odds.mean_healing == pytest.approx(played["healing"])

    net = Counter()
    for chance, facts in ways:
        for holder in {attempt.seat, attempt.target}:
            net.update({(holder, it): chance * n for it, n in moved(facts, holder).items()})
    if attempt.seat != attempt.target:
        for token in rules.kinds.names:
            change = expected.placed.get(token, 0) - expected.removed.get(token, 0)
            assert change == pytest.approx(net[attempt.target, token], abs=1e-9)
        gains = (
            chance * fact.tokens.total
            for chance, facts in ways
            for fact in facts
            if isinstance(fact, TokensChanged)
            and (fact.holder, fact.change) == (attempt.seat, Change.GAINED)
        )
        assert expected.mean_cost == pytest.approx(sum(gains))


def promised(text, verb, label=""):
    """The range that a preview gives for "places 1 to 3 Strain", and so on; 0 if it is silent."""
    clause = re.search(rf"\b{verb} (.*?)(?=, (?:[a-z]+ )|$)", text)
    span = clause and re.search(rf"(\d+)(?: (?:or|to) (\d+))?{re.escape(label)}", clause[1])
    return range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(1)


@pytest.mark.parametrize("seed", range(120))
def test_a_preview_says_what_each_roll_then_does(seed):
    rules, state = declared_at_random(Random(seed))
    attempt, seat = state.attempt, state.attempt.seat
    prospects = {it.outcome: it for it in previews.prospects(rules, state.fighters, attempt)}
    for successes in {
        getattr(it, "successes", it) for it in pools.weights(rules.ask(state).pools[0])
    }:
        after, facts = rules.turns.judge(state, attempt, successes)
        outcome, dice = facts[0].outcome, ""
        if after.phase is Phase.DAMAGE:
            pool = rules.ask(after).pools[0]
            dice = str(Dice(pool.dice, pool.scoring.start))
            after, landed = rules.apply(after, {seat: pool.score(pool.dice)})
            facts += landed
        if outcome not in prospects:
            assert rules.rulings.pick_a_die  # The player would always pick a die instead.
            continue
        on_target, _, on_user = prospects[outcome].effect.partition("; you ")
        hits = [fact for fact in facts if isinstance(fact, Hit)]
        assert (
            (f"{dice or hits[0].damage} damage" in on_target) if hits else "damage" not in on_target
        )
        if not hits:
            healed = sum(fact.gained for fact in facts if isinstance(fact, Healed))
            assert healed in promised(on_target, "heals")
        if seat == attempt.target:
            continue
        for holder, text, verbs in (
            (attempt.target, on_target, ("places", "removes")),
            (seat, re.sub(r"take \d+ more .*", "", on_user), ("take", "lose")),
        ):
            for token in rules.kinds.names:
                change, label = moved(facts, holder)[token], f" {rules.kinds.label(token)}"
                assert max(change, 0) in promised(text, verbs[0], label)
                assert max(-change, 0) in promised(text, verbs[1], label)
