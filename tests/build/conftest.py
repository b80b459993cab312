import pytest

from fightcard_build.site.assemble import build_site


@pytest.fixture(scope="session")
def site():
    return build_site()
