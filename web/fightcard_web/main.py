"""What the boot script runs."""

from fightcard_web.app import App
from fightcard_web.browser.events import listen
from fightcard_web.browser.host import BrowserHost
from fightcard_web.browser.storage import LocalStorage
from fightcard_web.store import Store


def start() -> None:
    host = BrowserHost()
    listen(App(host, Store(LocalStorage())), host)
