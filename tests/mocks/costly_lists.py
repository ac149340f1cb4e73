#!/usr/bin/env python3
"""usage: costly_lists.py FOLDER    Writes class lists that are costly to read. Those named read-* are within the limits."""
import sys
import zipfile
from pathlib import Path

MIB = 1 << 20
ROOM = 32 * MIB - 4096  # What a workbook may unpack to, less its small parts.
FOLDER = Path(sys.argv[1])


def filled(unit: str, size: int = ROOM) -> str:
    return unit * (size // len(unit))


def links(*pairs: tuple[str, str]) -> str:
    listed = "".join(f'<Relationship Id="{kind}" Type="x/{kind}" Target="{target}"/>' for kind, target in pairs)
    return f"<Relationships>{listed}</Relationships>"


def workbook(name: str, rows: str, strings: str = "") -> None:
    with zipfile.ZipFile(FOLDER / f"{name}.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
        archive.writestr("_rels/.rels", links(("officeDocument", "xl/workbook.xml")))
        archive.writestr("xl/workbook.xml", '<workbook><sheets><sheet name="a" id="worksheet"/></sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", links(("worksheet", "a.xml"), ("sharedStrings", "s.xml")))
        archive.writestr("xl/s.xml", f"<sst>{strings}</sst>")
        archive.writestr("xl/a.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")


def shared(*texts: str) -> str:
    return "".join(f"<si><t>{text}</t></si>" for text in texts)


def cell(index: int, place: str = "") -> str:
    return f'<c {place} t="s"><v>{index}</v></c>'


HEADER = f'<row>{cell(0)}<c t="str"><v>Class</v></c></row>'
MIA = f"<row>{cell(1)}</row>"
STRINGS = shared("Name", "Mia", "7" * 16)

workbook("one-row-of-tiny-nodes", f"<row>{filled('<c/>x')}</row>")
workbook("many-attributes", "<row" + filled(' a=""') + "/>")
workbook("deep-nesting", filled("<a>"))
workbook("far-cells", '<row><c r="BXA1"><v>1</v></c></row>' * 50_000)
workbook("one-long-string-used-often", MIA * 50_000, shared("Name", "x" * (MIB - 100)))
workbook("read-many-empty-rows", HEADER + MIA + filled("<row/>"), STRINGS)
workbook("read-many-shared-strings", HEADER + MIA, STRINGS + filled("<si/>"))
workbook("read-rows-of-tiny-nodes", HEADER + MIA + f"<row>{filled('<c/>x', MIB - 100)}</row>" * 31, STRINGS)
FULL_ROW = f"<row>{cell(1)}{cell(2) * 27}" + cell(2, 'r="AD1"') + "</row>"
workbook("read-every-limit", HEADER + FULL_ROW * 45_000 + f"<row>{filled('<c/>x', MIB - 100)}</row>", STRINGS)

# A district's export, as Excel writes one.
workbook(
    "read-a-district",
    HEADER
    + "".join(
        f'<row r="{line}" spans="1:18"><c r="A{line}" t="s"><v>{line - 1}</v></c>'
        + "".join(f'<c r="{column}{line}" s="1"><v>{line % 97}</v></c>' for column in "BCDEFGHIJKLMNOPQR")
        + "</row>"
        for line in range(2, 49_002)
    ),
    shared("Name", *(f"Mia Lind {number}" for number in range(49_000))),
)

(FOLDER / "far-cells.csv").write_text(filled("," * 1_024 + "x\n", 8 * MIB))
(FOLDER / "every-delimiter.csv").write_text(filled("a,b;c\td|" * 30 + "\n", 8 * MIB))
(FOLDER / "gaps-and-commas.csv").write_text(filled("a,  " * 40 + "\n", 6_000_000))
(FOLDER / "read-short-cells.csv").write_text("Name,Marks" + "," * 28 + "\n" + ("Mia" + ",1234" * 29 + "\n") * 49_000)
(FOLDER / "not-utf-8.csv").write_bytes(b"\x80" * 8 * MIB)
