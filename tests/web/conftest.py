import pytest

from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage


@pytest.fixture
def here():
    return Repository(MemoryStorage())


@pytest.fixture
def there():
    return Repository(MemoryStorage())
