"""Things for tests of saved data to store, and a storage that refuses them."""

from fightcard_web.storage import StorageBlocked


def fighter(name="Dan", constitution=5):
    """A Facility sheet."""
    return {"name": name, "stats": {"physical": 4}, "constitution": constitution}


class BlockedStorage:
    def _refuse(self, *arguments):
        raise StorageBlocked

    get = set = remove = items = _refuse
