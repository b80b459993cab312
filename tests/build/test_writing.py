import pytest

from fightcard.errors import Refusal
from fightcard_build.site.cache import read_tree
from fightcard_build.site.writing import RECORD, write_site

OLD = {"index.html": b"old", "js-1/boot.js": b"1", "css-1/a.css": b"1"}
NEW = {"index.html": b"new", "js-2/boot.js": b"2"}


def test_a_second_build_replaces_its_own_files_and_no_others(tmp_path):
    folder = tmp_path / "deep" / "site"
    write_site(OLD, folder)
    (folder / "CNAME").write_bytes(b"mine")
    (folder / "css-1" / "notes.txt").write_bytes(b"mine")
    write_site(NEW, folder)
    assert read_tree(folder) == NEW | {"CNAME": b"mine", "css-1/notes.txt": b"mine"}
    assert not (folder / "js-1").exists()


def test_somebody_elses_index_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(Refusal, match=r"index\.html is not from an earlier build"):
        write_site(NEW, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
    assert (tmp_path / "index.html").read_bytes() == b"mine"


def test_a_doctored_record_deletes_nothing_outside_the_folder(tmp_path):
    outside = tmp_path / "thesis.txt"
    outside.write_bytes(b"mine")
    write_site(OLD, tmp_path / "site")
    (tmp_path / "site" / RECORD).write_text(f"index.html\n../thesis.txt\n{outside}\n\n")
    write_site(NEW, tmp_path / "site")
    assert outside.read_bytes() == b"mine"
