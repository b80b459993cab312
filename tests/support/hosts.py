"""A static host that a test can watch, break and deploy to."""

from fightcard_build.server import SiteServer


class Host(SiteServer):
    def __init__(self, site):
        super().__init__(site, prefix="/hosted/")
        self.asked = []
        # By the start of a file's name: what becomes of its bytes on the way.
        self.faults = {}

    def find(self, path):
        self.asked.append(path)
        body = super().find(path)
        for start, spoil in self.faults.items():
            if path.rpartition("/")[2].startswith(start):
                return spoil(body)
        return body


def missing(_body):
    return None


def cut_short(body):
    return body[: len(body) // 2]


def login_page(_body):
    return b"<!doctype html><title>Sign in to use this network</title>"
