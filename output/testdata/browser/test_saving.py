"""What leaves the page: CSV, SVG, PNG and paper."""

import csv
import gzip
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from page import Page, Row, amount, interpolate, where
from PIL import Image, ImageColor

SVG = "{http://www.w3.org/2000/svg}"
LINEAR = "#xlog=0&ylog=0"

Word = tuple[str, float, float]


def test_the_csv_has_the_filtered_table(page: Page) -> None:
    rows = where(page.open("base", "#hide=unsafe&cost.max=2M&sort=-cost"), scenario="base", deadlock="free")
    wanted = sorted((row for row in rows if float(row["cost"]) <= 2e6), key=lambda row: -float(row["cost"]))
    saved = list(csv.DictReader(page.save("csv").read_text("utf-8-sig").splitlines()))
    assert len(wanted) > len(page.texts("#table-body tr"))
    assert [float(row["cost"]) for row in saved] == [float(row["cost"]) for row in wanted]
    for row in saved:
        stored = where(wanted, id=row["id"])[0]
        for column in stored.keys() - {"fingerprint", "step_phases"}:
            cell = row.get(column, "")
            assert cell == stored[column] or float(cell) == float(stored[column]), column


@pytest.mark.parametrize("scenario", ["3-4", "3-Mar"])
def test_a_spreadsheet_opens_the_csv_with_text_as_text(page: Page, tmp_path: Path, scenario: str) -> None:
    page.open("names", f"#scenario={scenario}&search=edges")
    subprocess.run(["ssconvert", page.save("csv"), tmp_path / "sheet.gnumeric"], check=True, capture_output=True)
    cells = ElementTree.fromstring(gzip.decompress((tmp_path / "sheet.gnumeric").read_bytes())).findall(".//{*}Cell")
    heading = {cell.get("Col"): cell.text for cell in cells if cell.get("Row") == "0"}

    def column(name: str) -> set[tuple[str | None, str | None]]:
        return {(cell.text, cell.get("ValueType")) for cell in cells if heading[cell.get("Col")] == name and cell.get("Row") != "0"}

    text, number = "60", "40"  # as Gnumeric numbers its types; a formula has none
    assert column("topology") == {("=1+1.edges", text), ("</script><b>.edges", text)}
    assert column("scenario") == {(scenario, text)}
    assert {kind for _, kind in column("cost")} == {number}


def colour_of(page: Page, row: Row) -> tuple[int, ...]:
    return ImageColor.getrgb(page.run("return document.querySelector(`.chip[data-key='${arguments[0]}'] path`).getAttribute('fill')", row["family"]))


def assert_points(page: Page, rows: list[Row], picture: Image.Image, across: list[tuple[float, float]], up: list[tuple[float, float]]) -> None:
    """Each design of the shortlist has its family's colour where the picture's own axes put it, unless another covers it."""
    spots = [(interpolate(across, float(row["cost"])), interpolate(up, float(row["worst_throughput_gbps"]))) for row in rows]
    radius = abs(across[1][1] - across[0][1]) / 12
    assert len(rows) > 3
    for x, y in spots:
        colours = [colour_of(page, row) for row, spot in zip(rows, spots) if abs(spot[0] - x) + abs(spot[1] - y) < radius]
        # The line of a label starts at the very centre.
        seen = [picture.getpixel((round(x + dx), round(y + dy))) for dx, dy in ((-3, 0), (3, 0), (0, 3), (0, -3))]
        assert sum(pixel in colours for pixel in seen) >= 2, (x, y, seen, colours)


def test_the_plot_saves_as_svg_and_png(page: Page) -> None:
    rows = where(page.open("base", LINEAR + "&hide=torus"), scenario="base", shortlist="true")
    drawing = ElementTree.parse(page.save("svg")).getroot()
    texts = [text.text for text in drawing.iter(SVG + "text")]
    assert {"2,048 endpoints, datacenter · without torus", "Cost (USD)", "On the front", "hyperx"} <= set(texts) and "torus" not in texts

    picture = Image.open(page.save("png")).convert("RGB")
    assert picture.size == (2 * int(drawing.attrib["width"]), 2 * int(drawing.attrib["height"]))
    left, top = 16, 16 + 18 + 16  # the margins, and a line of title
    across, up = ([(value, 2 * (start + pixel)) for value, pixel in page.ticks(axis)] for axis, start in (("x", left), ("y", top)))
    assert_points(page, [row for row in rows if row["family"] != "torus"], picture, across, up)


def words_of(pdf: Path) -> list[list[Word]]:
    """Each page's words, with their centres in points. None may reach the paper's edge."""
    boxes = subprocess.run(["pdftotext", "-bbox", pdf, "-"], check=True, capture_output=True).stdout
    sheets = []
    for sheet in ElementTree.fromstring(boxes).findall(".//{*}page"):
        assert all(float(word.attrib["xMax"]) < float(sheet.attrib["width"]) - 20 for word in sheet)
        sheets.append([(w.text or "", *(sum(float(w.attrib[axis + end]) for end in ("Min", "Max")) / 2 for axis in "xy")) for w in sheet])
    return sheets  # type: ignore[return-value]


def test_printed_points_lie_where_the_printed_axes_say(page: Page, tmp_path: Path) -> None:
    rows = where(page.open("base", LINEAR), scenario="base", shortlist="true")
    labels = {axis: page.texts(f"#scatter .tick.{axis}") for axis in "xy"}
    sheets = words_of(page.print_to_a4(tmp_path / "report.pdf"))
    place = next(i for i, words in enumerate(sheets) if set(labels["x"]) <= {text for text, _, _ in words})
    scale = 3
    foot = next(y for text, _, y in sheets[place] if text == labels["x"][0])
    across = [(amount(text), scale * x) for text, x, y in sheets[place] if text in labels["x"] and abs(y - foot) < 1]
    up = [(amount(text), scale * y) for text, x, y in sheets[place] if text in labels["y"] and y < foot and x < 60]
    assert (len(across), len(up)) == (len(labels["x"]), len(labels["y"]))
    sheet = str(place + 1)
    subprocess.run(["pdftoppm", "-f", sheet, "-l", sheet, "-r", str(72 * scale), "-singlefile", tmp_path / "report.pdf", tmp_path / "sheet"], check=True)
    assert_points(page, rows, Image.open(tmp_path / "sheet.ppm"), across, up)


@pytest.mark.parametrize(("report", "view"), [("base", ""), ("vcs", "#columns=power_w,links,ports,buffer_bits,mean_hops,bisection_gbps,load_method")])
def test_the_page_prints_whole(page: Page, tmp_path: Path, report: str, view: str) -> None:
    page.open(report, view)
    for place in range(1, 7):
        page.click(f"#table-body tr:nth-child({place}) input")
    folded = len(page.texts("details:not([open])"))
    # All figures in the tables, with those that are folded or scrolled away.
    cells = "return [...document.querySelectorAll(':is(article.chosen, #scenarios, #table, #comparison) td')].map((e) => e.firstChild?.textContent ?? '')"
    figures = [text for text in page.run(cells) if re.fullmatch(r"[≈≤≥]*[\d,.]+", text)]
    sheets = [[text for text, _, _ in words] for words in words_of(page.print_to_a4(tmp_path / "report.pdf"))]
    printed = [text for sheet in sheets for text in sheet]
    assert all("Endpoints" in sheet for sheet in sheets if sheet.count("Dominated") > 2), "a sheet of the table lacks its headings"
    assert len(figures) > 100
    assert [figure for figure in set(figures) if printed.count(figure) < figures.count(figure)] == []
    assert f"1–{page.tally()}" in printed
    assert printed.count("Reproduce") == 2 and "--certificate" in printed and "link_bits" in printed
    page.wait("return document.querySelectorAll('details:not([open])').length > 0")
    assert len(page.texts("details:not([open])")) == folded > 0
