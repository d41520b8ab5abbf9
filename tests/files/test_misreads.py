"""Files as people save them give the clean file's frame, or an error that names the fix."""

import gzip

import pytest

from rformula.files.sniffing import read_any_table
from rformula.values import RError
from rformula.values.identity import identical

CLEAN = "site,depth,count\nÉvora,1.5,3\nLima,2.25,40\n"
SAME = {
    "byte order mark": b"\xef\xbb\xbf" + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "blank rows": CLEAN.replace("\n", "\n\n  \n").encode(),
    "quoted": '"site","depth","count"\n"Évora","1.5","3"\n"Lima","2.25","40"'.encode(),
    "padded": "site, depth, count\nÉvora, 1.5 , 3 \nLima,  2.25,40 \n".encode(),
    "compressed": gzip.compress(CLEAN.encode()),
}
SEMICOLONS = CLEAN.replace(",", ";")
REFUSED = [
    (SEMICOLONS, "semicolons: use read.csv2", 'sep = ";"'),
    (SEMICOLONS.replace(".", ","), "semicolons: use read.csv2", 'sep = ";", dec = ","'),
    (CLEAN.replace(",", "\t"), "tabs: use read.delim", r'sep = "\t"'),
    ("Survey\n" + CLEAN, "skip =", "skip = 1"),
    ("Survey,,\n" + CLEAN, "skip = 1", "skip = 1"),
    ("Survey,,\nSpring round,,\n,,\n" + CLEAN, "skip = 3", "skip = 3"),
    ("Survey, spring round\n" + CLEAN, "skip = 1", "skip = 1"),
    ("Survey\n\n" + SEMICOLONS, "semicolons.*skip = 2", 'skip = 2, sep = ";"'),
    (CLEAN.encode("latin1"), "line 2 .* not UTF-8.*fileEncoding =", 'fileEncoding = "latin1"'),
    (CLEAN.encode("utf-16"), "not UTF-8.*fileEncoding =", 'fileEncoding = "UTF-16"'),
]


@pytest.fixture
def read(interpreter, tmp_path):
    def read_csv(content, arguments=""):
        (tmp_path / "x.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return interpreter.run(f'read.csv("x.csv", {arguments})', echo_values=False)

    return read_csv


@pytest.mark.parametrize("name", SAME)
def test_same_frame_as_the_clean_file(read, name):
    assert identical(read(SAME[name]), read(CLEAN))


@pytest.mark.parametrize(("content", "message", "fix"), REFUSED)
def test_the_error_names_a_fix_that_works(read, content, message, fix):
    with pytest.raises(RError, match=f"(?s){message}"):
        read(content)
    assert identical(read(content, fix), read(CLEAN))


def test_explicit_arguments_are_obeyed(read):
    assert read(SEMICOLONS, 'sep = ","').names == ["site.depth.count"]
    assert read("Survey,,\n" + CLEAN, "skip = 0").names == ["Survey", "X", "X.1"]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("tags\na;b\nc;d\n", ["tags"]),
        ("id,tags\n1,a;b;c\n2,d;e;f\n", ["id", "tags"]),
        ("weight\nann,5\nbob,6\ncy,7\n", ["weight"]),
        ("a,b\nann,x,y\nbob,u,v\ncy,u,w\n", ["a", "b"]),
        ("a,b\nann,x,NA\nbob,u,1\ncy,u,2\n", ["a", "b"]),
        (",,mean\nx,u,NA\nx,v,2\ny,u,3\n", ["X", "X.1", "mean"]),
    ],
)
def test_sound_files_are_not_taken_for_misreads(read, content, names):
    assert read(content).names == names


def test_an_open_quote_does_not_swallow_the_rest(read):
    with pytest.raises(RError, match=r'line 3 is never closed.*quote = ""'):
        read('size,item\n1,nail\n12",pipe\n3,bolt\n')


@pytest.mark.parametrize(
    "content", [CLEAN, SEMICOLONS, SEMICOLONS.replace(".", ","), CLEAN.replace(",", "\t")]
)
def test_sniffing(read, tmp_path, content):
    (tmp_path / "any.txt").write_text(content, encoding="utf-8")
    assert identical(read_any_table(tmp_path / "any.txt"), read(CLEAN))


def test_padded_na_is_missing(read):
    assert read("a, b\n1, 2.5\n2, NA\n").get("b").is_na().tolist() == [False, True]


@pytest.mark.parametrize("content", [CLEAN + ",,\n,,\n", CLEAN.replace("\n", ",,\n")])
def test_data_option_drops_a_spreadsheets_empty_edges(read, tmp_path, content):
    (tmp_path / "y.csv").write_text(content, encoding="utf-8")
    assert identical(read_any_table(tmp_path / "y.csv"), read(CLEAN))
