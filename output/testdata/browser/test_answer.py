"""The answer, the scenarios and growth, against the sweep's rows."""

import math
import os
import statistics
import subprocess

import pytest
from page import PHONE, Page, Row, amount, where

HYPERX = "hyperx:dims=13x13,p=13"
CLOS = "clos:radix=64,levels=2"


def money(row: Row) -> str:
    return f"{float(row['cost']):,.0f}"


def named(page: Page, rows: list[Row], selector: str) -> list[Row]:
    ids = page.run("return [...document.querySelectorAll(arguments[0])].map((e) => e.dataset.id)", selector)
    return [where(rows, id=id)[0] for id in ids]


def recommended(page: Page, rows: list[Row]) -> Row:
    return named(page, rows, "article.chosen .identity a")[0]


def test_the_first_screen_has_every_size_and_the_recommendation(page: Page) -> None:
    rows = page.open("sizes")
    assert page.texts("#sizes tbody th") == [f"{size} endpoints" for size in (16, 24, 32, 48, 64, 96, 128, 256)]
    for part in ("h1", "#sizes tr", ".chosen .kind", ".chosen .description", ".chosen .tiles > div", ".chosen .buy svg"):
        assert page.is_on_screen(part), part
    assert recommended(page, rows)["target_endpoints"] == "256"

    page.click("#sizes tbody tr:nth-child(5) td")
    safe = where(rows, target_endpoints="64", deadlock="free", status="ok")
    best = min(safe, key=lambda row: (-float(row["worst_throughput_gbps"]), float(row["cost"])))
    assert recommended(page, rows)["cost"] == best["cost"]
    cost, worst, proof = page.texts(".tiles dd")
    assert cost.startswith(money(best)) and worst.startswith("100 Gb/s") and proof.startswith("Proved free")
    assert f"routing is {best['routing']}" in page.text(".description") and f"{best['routers']} routers" in page.text(".description")
    assert len(page.texts(".shortlist .name")) == len(where(safe, shortlist="true"))
    assert page.text("#view-title").startswith("64 endpoints")


def test_an_address_with_an_unknown_size_says_what_is_shown(page: Page) -> None:
    page.open("sizes", "#size=1024&at=explore")
    assert page.is_on_screen("#not-found") and "size 1024" in page.text("#not-found") and "shows 256 endpoints" in page.text("#not-found")
    for size in ("64", "all"):
        page.open("sizes", f"#size={size}")
        assert page.texts("#not-found") == []


def test_the_baseline_sentence_says_what_is_given_up(page: Page) -> None:
    page.open("base")
    sentence = page.text(".others .verdict")
    assert f"{HYPERX} (ugal, 2 VCs" in sentence
    assert "costs 6% less, but has a worst case of 50 Gb/s (50% worse)" in sentence and "169 routers (76% more)" in sentence
    assert f"taken over {HYPERX} (dor, 1 VC" in sentence
    assert "50% of best HyperX of 13 × 13 routers 1,347,303 USD 50 Gb/s 100 Gb/s" in page.texts(".ladder tr")
    assert "HyperX of 13 × 13 routers" in page.texts(".others .choices .in-words")
    assert "50 50% worse" in page.texts(".others .choices .behind")


def test_each_purpose_has_one_design_and_none_at_its_price_is_better(page: Page) -> None:
    rows = page.open("vcs")
    picks = named(page, rows, ".others .choices .design a")
    assert len({pick["id"] for pick in picks}) == len(picks) > 1
    assert page.texts(".others .choices .design small") == [f"dor, {p['vcs']} VC{'s' * (p['vcs'] != '1')} of {p['buffer_flits']} flits" for p in picks]
    for purpose, pick in zip(page.texts(".others .choices tbody th"), picks):
        rivals = where(rows, cost=pick["cost"], excluded_by="", **({"vcs": pick["vcs"]} if purpose.startswith("Lowest number of VCs") else {}))
        assert float(pick["sim_throughput"]) == max(float(rival["sim_throughput"]) for rival in rivals), purpose
    assert "Fastest" not in page.text("#answer")


def test_picks_follow_the_only_objective(page: Page) -> None:
    rows = page.open("worst")
    assert page.texts(".others .choices tbody th") == ["Best worst case"]
    pick, next_best = recommended(page, rows), named(page, rows, ".others .next a")[0]
    assert float(pick["worst_throughput_gbps"]) == max(float(row["worst_throughput_gbps"]) for row in where(rows, excluded_by=""))
    assert float(next_best["cost"]) >= float(pick["cost"])


def test_a_scenario_sets_a_pick_against_itself(page: Page) -> None:
    rows = page.open("base")
    old, new = (where(rows, topology=CLOS, routing="minimal", vcs="1", scenario=name)[0] for name in ("base", "cheap-optics"))
    saved = round(100 * (1 - float(new["cost"]) / float(old["cost"])))
    assert page.texts("#scenarios .verdict")[0].startswith(f"Best worst case: still {CLOS} (minimal, 1 VC")
    assert f"from {money(old)} USD to {money(new)} USD, {saved}% less" in page.texts("#scenarios .verdict")[0]
    assert page.texts("#scenarios tbody tr")[0].endswith(f"unchanged {money(old)} USD {money(new)} USD {saved}% less")

    page.click(".chosen .identity a")
    page.click("#scenarios .verdict a")
    first, twin = page.texts("#comparison thead th")
    assert "cheap-optics" in twin and "cheap-optics" not in first

    page.click("#scenarios .card-head a")
    assert recommended(page, rows) == new and page.is_on_screen(".chosen .tiles")


def test_the_bill_the_links_and_the_failures_agree_with_the_row(page: Page) -> None:
    rows = page.open("vcs")
    pick = recommended(page, rows)
    assert sum(map(amount, page.texts(".bill tbody td:nth-child(5)"))) == float(pick["cost"])
    assert page.texts(".busiest tbody td")[0] == pick["busiest_channel"]
    assert amount(page.texts(".busiest tbody td")[2]) == pytest.approx(float(pick["max_channel_load"]), 1e-4)
    own = [line for line in page.texts(".failures tbody tr") if line.startswith("5% of the links")]
    assert len(own) == 1 and f"≈{100 * float(pick['survival']):.0f}%" in own[0]
    assert all(amount(text.split()[-1].rstrip(")")) <= float(pick["link_gbps"]) for text in page.texts(".failures tbody td:nth-child(3)") if "(" in text)
    assert "--trials 6" in page.text(".failures .command")
    assert len(page.texts(".failures figure:first-child circle")) == len(page.texts(".failures tbody tr")) > 2


def test_a_step_is_parted_into_its_phases(page: Page) -> None:
    rows = page.open("training")
    pick = recommended(page, rows)
    assert float(pick["step_cost"]) == min(float(row["step_cost"]) for row in where(rows, scenario="base"))
    assert sum(map(amount, page.texts(".phases tbody td:nth-child(4)"))) == pytest.approx(float(pick["step_seconds"]), 1e-3)
    assert "across prices" in page.text(".holding")


@pytest.mark.parametrize(("report", "columns"), [("vcs", ["sim_throughput_gbps", "cost"]), ("training", ["step_seconds", "cost"])])
def test_a_copied_command_gives_the_figures_of_the_page(page: Page, report: str, columns: list[str]) -> None:
    pick = recommended(page, page.open(report))
    page.click(".chosen .identity a")
    page.click("#comparison .command + button")
    command = page.run("return getSelection().toString()")
    path = f"{page.reports}:{os.environ['PATH']}"
    printed = subprocess.run(["sh", "-c", command], env={"PATH": path}, capture_output=True, text=True, check=True).stdout.replace(",", "")
    for column in columns:
        value = float(pick[column])
        assert (f"{value:.0f}" if value >= 1e4 else f"{value:.5g}") in printed, column


def test_growth_has_named_lines_at_one_throughput(page: Page) -> None:
    rows = page.open("sizes")
    plot = "#growth-0 [data-column='cost_per_endpoint']"
    families = page.texts(f"{plot} .series text")
    colours = page.run("return [...document.querySelectorAll(arguments[0])].map((e) => e.getAttribute('stroke'))", f"{plot} .series")
    assert "clos" in families and len(set(colours)) == len(families) <= 8
    for family in families:
        line = named(page, rows, f"{plot} [data-series='{family}'] circle")
        assert len({(row["family"], row["routing"]) for row in line}) == 1
        assert all(97 <= float(row["worst_throughput_gbps"]) <= 130 for row in line)
        slope, _ = statistics.linear_regression(*([math.log(float(row[column])) for row in line] for column in ("endpoints", "cost_per_endpoint")))
        exponent = page.texts(f"#growth-0 tr[data-series='{family}'] td")[0].split()[0]
        assert exponent == "–" if len(line) < 3 else float(exponent) == pytest.approx(slope, abs=0.006)


@pytest.mark.parametrize("report", ["sizes", "base", "training", "names"])
def test_the_page_reads_on_a_phone(page: Page, report: str) -> None:
    page.open(report, size=PHONE)
    assert page.is_on_screen("h1") and page.is_on_screen("#sizes tbody tr")
    page.click("#table-body input")
    assert page.is_on_screen("nav a")
    assert page.run("return document.documentElement.scrollWidth") <= PHONE[0]
    cut_off = "return [...document.querySelectorAll('#answer *')].filter((e) => e.getBoundingClientRect().right > innerWidth).map((e) => e.outerHTML)"
    assert page.run(cut_off) == []
