import pytest

from fightcard.analysis.analysts import analyst_class
from fightcard.core import registry


@pytest.mark.parametrize("system_id", registry.listings())
def test_an_analyst_and_its_listing_agree_on_whether_there_are_dice(system_id):
    assert analyst_class(system_id).has_dice == registry.listing(system_id).has_dice
