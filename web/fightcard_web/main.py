"""What the boot script runs."""

from fightcard_web.browser.events import listen
from fightcard_web.browser.host import BrowserHost
from fightcard_web.browser.storage import LocalStorage
from fightcard_web.saved.repository import Repository
from fightcard_web.shell.app import App


def start() -> None:
    host = BrowserHost()
    listen(App(host, Repository(LocalStorage())), host)
