import datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import load_workbook

from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.opening import MAX_WORKBOOK_BYTES, only_worksheet, worksheets_in
from support import causes
from support.facts import holding
from support.sheets import read, sheets, unused, workbook

SAMPLES = Path(__file__).parents[3] / "samples" / "workbooks"
ROWS = [["Name", "HP"], ["Imp", 8]]


def text_of(data):
    return only_worksheet(worksheets_in(data)).text


def archive(**members):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return file.getvalue()


def test_a_workbook_saved_by_libreoffice_reads_like_its_csv():
    book, csv = (text_of((SAMPLES / f"libreoffice.{it}").read_bytes()) for it in ("xlsx", "csv"))
    assert (read(book, "besm"), unused(book, "besm")) == (read(csv, "besm"), unused(csv, "besm"))
    found = [(it.name, it.health, it.health_lost, it.npc, it.side) for it in sheets(book, "besm")]
    assert found == [("Zoë 悟空", 60, 0, True, "1"), ("Detective", 45, 5, False, None)]


def test_empty_and_hidden_sheets_are_not_asked_about():
    found = worksheets_in(workbook(Blank=[], Foes=ROWS, _Lists=[["a"]]))
    assert ([it.name for it in found], only_worksheet(found).name) == (["Foes", "_Lists"], "Foes")


def test_a_table_may_start_anywhere_and_its_rows_keep_their_numbers():
    rows = [[], [], [None, "Name", "HP"], [None, "Imp", 0.1 * 80], [None, "Ogre", "x"]]
    imp, fault = sheets(text_of(workbook(Foes=rows)), "combo")
    assert (imp.health, fault.startswith("Row 5")) == (8, True)


@pytest.mark.parametrize("cell", ["=4+4", datetime.date(2026, 3, 5), "#REF!", 2.5])
def test_a_cell_that_holds_no_whole_number_is_named(cell):
    [entry] = read(text_of(workbook(Foes=[["Name", "HP"], ["Imp", cell]])), "combo")
    assert entry.heading == "HP"


def merged(rows, *ranges):
    book, file = load_workbook(BytesIO(workbook(Foes=rows))), BytesIO()
    for it in ranges:
        book["Foes"].merge_cells(it)
    book.save(file)
    return [
        (it.name, it.abilities["str"], it.health)
        for it in sheets(text_of(file.getvalue()), "combo")
    ]


def test_a_cell_merged_down_holds_for_each_of_its_rows():
    rows = [["Name", "STR", "HP"], ["Imp", 1, 8], ["Rat"], ["Ogre", 4, 30]]
    assert merged(rows, "B2:B3", "C2:C3") == [("Imp", 1, 8), ("Rat", 1, 8), ("Ogre", 4, 30)]


def test_headings_on_two_rows():
    rows = [["Name", "Abilities", None, "HP"], [None, "STR", "DEX"], ["Imp", 1, 5, 8]]
    assert merged(rows, "A1:A2", "B1:C1", "D1:D2") == [("Imp", 1, 8)]


def test_a_character_merged_over_two_rows_is_one():
    rows = [["Name", "STR", "HP", "Notes"], ["Imp", 1, 8, "Flies"], [None, None, None, "Stings"]]
    assert merged(rows, "A2:A3", "B2:B3", "C2:C3") == [("Imp", 1, 8)]


def test_a_formula_without_its_result_is_called_one():
    [fault] = sheets(text_of(workbook(Foes=[["Name", "HP"], ["Imp", "=A1*2"]])), "combo")
    assert "formula" in fault


def test_stat_blocks_in_a_workbook():
    rows = [["Imp"], ["Tiny fiend, lawful evil"], ["STR", 1], ["HP", 8], [], ["Ogre"], ["HP", 30]]
    found = sheets(text_of(workbook(Foes=rows)), "combo")
    assert [(it.name, it.health) for it in found] == [("Imp", 8), ("Ogre", 30)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(Foes=ROWS)[:-200], causes.DAMAGED),
        (lambda: archive(**{"[Content_Types].xml": "<"}), causes.DAMAGED),
        (lambda: workbook(Blank=[]), "empty"),
        (lambda: archive(big=bytes(MAX_WORKBOOK_BYTES + 1)), holding(20, "MB")),
        (lambda: workbook(Wide=[{"XFD": 1}] * 40), "too many cells"),
        (lambda: archive(**{"content.xml": ""}), "OpenDocument"),
        (lambda: archive(a=""), "zip archive"),
        (lambda: b"\xd0\xcf\x11\xe0", "old .xls"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_workbook_is_refused_by_its_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        worksheets_in(make())
