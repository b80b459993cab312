"""What follows a fight's code in its address survives being pasted with other text."""

from itertools import product

import pytest

from fightcard.core import registry
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.links import encode_fight, poster
from fightcard.links.encoding.envelope import search
from fightcard.links.fights import decode_linked_fight, tail
from fightcard.table.briefing import Briefing


@pytest.mark.parametrize("has_poster", [False, True])
def test_a_pasted_link_says_all_that_a_tapped_one_does(has_poster):
    fight = Fight(Header.new("facility", registry.system("facility").example))
    link = f"https://a.example/#/f/{encode_fight(fight)}"
    link = poster.attach(link, poster.of_fight(fight)) if has_poster else link
    for sender, showing, had_bots in product(
        [None, (1,)], [(), ("numbers", "word")], [False, True]
    ):
        briefing = Briefing(sender=sender, showing=showing, had_bots=had_bots)
        [route] = search(f"Here it is: {link}{tail(briefing)}. Enjoy!").routes
        assert decode_linked_fight(route).briefing == briefing
