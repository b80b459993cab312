import io
from datetime import UTC, datetime

import pytest

from fightcard.formats.records import FightRecord
from fightcard.links import encode_fight
from fightcard.table.by_post import PostTable
from fightcard.text.markup import FORMATS
from fightcard.text.posts import write_post
from fightcard_build.cli import main
from support import causes
from support.play import played_out, table_of

TABLE = played_out(table_of("combo"))
CODE = encode_fight(TABLE.fight)
LINK = f"https://example.org/#/f/{CODE}"
NOW = datetime.now(UTC)
RECORD = FightRecord(
    id=TABLE.fight.header.id, updated=NOW, started=NOW, system="combo", table=PostTable(TABLE.fight)
).text()
TRANSCRIPT = write_post(TABLE.fight) + "\n"


@pytest.mark.parametrize("source", [CODE, LINK, f"see <{LINK}>."], ids=["code", "link", "sentence"])
def test_a_link_or_code(source, capsys):
    assert main(["replay", source]) == 0
    assert capsys.readouterr().out == TRANSCRIPT


@pytest.mark.parametrize("format_name", FORMATS)
def test_each_format(format_name, capsys):
    main(["replay", CODE, "--format", format_name])
    assert capsys.readouterr().out == write_post(TABLE.fight, format_name) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [f"[Fight]\r\n{LINK}\r\n", RECORD], ids=["link", "export"])
def test_a_file_or_standard_input(text, encoding, tmp_path, monkeypatch, capsys):
    (tmp_path / "fight").write_bytes(text.encode(encoding))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))
    for source in (str(tmp_path / "fight"), "-"):
        assert main(["replay", source]) == 0
        assert capsys.readouterr().out == TRANSCRIPT


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (LINK[:-5], causes.DAMAGED),
        ("hello", "no Fightcard code"),
        ("missing.json", "missing.json: No such file"),
    ],
    ids=["cut", "words", "missing"],
)
def test_a_refusal_names_its_cause(source, message, capsys):
    assert main(["replay", source]) == 2
    output = capsys.readouterr()
    assert message in output.err
    assert output.out == ""
