"""A game night through the app's screens, by hand or over a fake Wi-Fi."""

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.table.by_post import PostTable
from support.app import Phone
from support.camera import scan
from support.play import table_of
from support.posting import received, route_of


def settle(*phones):
    """Let every message arrive. The host's patience for a connection does not run out meanwhile."""
    while busy := [it for it in phones if it.host.waiting]:
        callbacks = [(it, callback) for it in busy for callback in it.host.waiting]
        prompt = [it for it in callbacks if getattr(it[1], "__name__", "") != "give_up"]
        phone, callback = (prompt or callbacks)[0]
        phone.host.waiting.remove(callback)
        callback()
    assert not any(it.host.traces for it in phones), [it.host.traces for it in phones]


def host_of(table):
    gm = Phone()
    record_id = gm.app.repository.add_table(PostTable(table.fight, table.private, table.random))
    return gm.open(f"#/fight/{record_id}").open(f"#/host/{record_id}").wait()


def view_link(gm):
    """Send the view from the desk, and go back to the fight."""
    record_id = gm.app.route_args[0]
    if gm.app.route != f"#/host/{record_id}":
        gm.open(f"#/host/{record_id}")
    gm.wait().app.act("night.host.desk.send")
    gm.wait().app.act("ui.fields.back", parent=f"#/fight/{record_id}")
    return gm.wait().host.copied


def move_link(player):
    if stage(player) == "pick":
        player.tap("Tell them now")
    player.wait().app.act("night.player.moves.send")
    return player.wait().host.copied


def joined(link, name):
    return Phone(route_of(link)).wait().tap(name).wait()


def play_by_hand(gm, *players):
    """One paste of everybody's moves, one tap, and one view for all."""
    chat = "\n".join(f"Somebody, 20:1{n}\n{move_link(it)}" for n, it in enumerate(players))
    received(gm, chat).wait().tap("Play")
    show_view(gm, *players)


def show_view(gm, *players):
    link = view_link(gm)
    for player in players:
        player.open(route_of(link)).wait()


def paired(gm, player=None):
    """By two scans."""
    record_id = gm.app.route_args[0]
    if gm.app.route != f"#/pair/{record_id}":
        gm.open(f"#/pair/{record_id}")
    settle(gm)
    offer = route_of(gm.tap("Without a camera").screen.keys["link"])
    gm.tap("Without a camera")
    player = (player.open(offer) if player else Phone(offer)).wait()
    answer = player.tap("If they have no camera").screen.keys["link"]
    player.tap("If they have no camera")
    settle(scan(gm, answer), player)
    return player


def stage(player):
    return next(key[6:] for key in player.screen.keys if key.startswith("stage."))


def big_button(phone):
    primary = [it for _, it in phone.screen.controls if "primary" in it.get("class", "")]
    return phone.press(primary[-1])


def tour(gallery, system_id, name):
    """A game night's screens, for the checks that every screen must pass."""
    first, *others = registry.system(system_id).example
    gm = host_of(table_of(system_id, [first.model_copy(update={"name": name}), *others]))
    label = isolated(name)
    gallery.look(gm.tap("QR code", "Send it as", "Markdown", label, "Hand over").wait())
    gm.tap("Link")
    gallery.look(player := Phone(route_of(view_link(gm))))
    gallery.look(player.wait())
    player.tap(label).type("narration", name)
    assert ("fold.dice" in player.host.html) == (system_id != "besm")
    gallery.look(player.tap("Give up") if system_id == "besm" else player.tap("Dice", "Give up"))
    gallery.look(received(gm, move_link(player)).wait())
    gallery.look(player)
    gallery.look(gm.tap("Play it"))
    gallery.look(gm.tap("Seats", "Pair a phone").wait())
    gallery.look(Phone(route_of(gm.tap("Without a camera").screen.keys["link"])).wait())
    paired(gm.tap("Without a camera"), player).host.peers.made[-1].cut()
    gm.table.end([0])
    settle(gm, player)
    gallery.look(player)
    show_view(gm, player)
    gallery.look(player)
    gallery.look(player.open("#/fights"))
