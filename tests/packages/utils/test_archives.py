import zipfile

import pytest

from rformula.values import RError


def write_archive(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)


def test_unzip_gives_paths_that_can_be_read(run_r, tmp_path):
    write_archive(tmp_path / "a.zip", {"data/": "", "data/x.csv": "a\n1\n", "note": "hello\n"})
    assert (
        run_r('print(unzip("a.zip", exdir = "out"))') == '[1] "out/data/x.csv" "out/note"      \n'
    )
    assert run_r('read.csv("out/data/x.csv")$a') == "[1] 1\n"
    assert run_r('unzip("a.zip", list = TRUE)$Length') == "[1] 0 4 6\n"


def test_unzip_keeps_a_file_unless_it_may_overwrite(run_r, tmp_path):
    write_archive(tmp_path / "a.zip", {"note": "new"})
    (tmp_path / "note").write_text("old")
    run_r('unzip("a.zip", overwrite = FALSE)')
    assert (tmp_path / "note").read_text() == "old"


def test_unzip_writes_nothing_outside_its_folder(run_r, tmp_path):
    write_archive(tmp_path / "a.zip", {"../note": "text"})
    with pytest.raises(RError, match="would be written outside"):
        run_r('unzip("a.zip", exdir = "out")')
    assert not (tmp_path / "note").exists()


def test_a_damaged_archive_warns(run_r, interpreter, tmp_path):
    (tmp_path / "a.zip").write_text("not an archive")
    assert run_r('print(unzip("a.zip"))') == "NULL\n"
    assert interpreter.console.warnings == ["error 1 in extracting from zip file"]
