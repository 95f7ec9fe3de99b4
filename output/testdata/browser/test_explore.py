"""The plot, the filters, the table and the comparison, and the address that holds them."""

from page import Page, Row, amount, where
from selenium.webdriver.common.keys import Keys

LINEAR = "#xlog=0&ylog=0"
BUDGET = "input[name='cost.max']"
STANDINGS = {"front": {"pareto": "true"}, "dominated": {"pareto": "false", "excluded_by": ""}, "unsafe": {"deadlock": "deadlock"}}


def open_base(page: Page, view: str = "") -> list[Row]:
    return where(page.open("base", view), scenario="base")


def within(rows: list[Row], budget: float) -> list[Row]:
    return [row for row in rows if float(row["cost"]) <= budget]


def label(row: Row) -> str:
    return f"{row['topology']} {row['routing']}, {row['vcs']} VC"


def test_a_filter_reads_amounts_as_people_write_them(page: Page) -> None:
    rows = open_base(page)
    for text, budget in {"900k": 900e3, "1.4M": 1.4e6, "6M": 6e6, "$1,345,000": 1345e3, "1.5 million USD": 1.5e6, "2e6": 2e6}.items():
        page.type(BUDGET, text)
        assert page.tally() == len(within(rows, budget)) > 0, text
    page.type(BUDGET, "1,430,442")  # as the Clos is shown, which costs some cents more
    assert page.tally() == len(within(rows, 1_430_442.5)) > len(within(rows, 1_430_442))
    page.type(BUDGET, "1,5M")
    assert page.tally() == len(rows) and "is ignored" in page.text("#rules")

    page.open("base", "#max_wire_m.max=10m")
    assert 0 < page.tally() == sum(float(row["max_wire_m"]) <= 10 for row in rows) < len(rows)


def test_the_legend_follows_the_filters(page: Page) -> None:
    rows = within(open_base(page), 1.4e6)
    page.type(BUDGET, "1.4M")
    for key, values in (STANDINGS | {family: {"family": family} for family in ("clos", "hyperx", "torus")}).items():
        assert page.text(f".chip[data-key='{key}'] small") == str(len(where(rows, **values))), key
    page.click(".chip[data-key='hyperx']")
    assert page.tally() == len(rows) - len(where(rows, family="hyperx"))
    assert page.text(".chip[data-key='unsafe'] small") == str(sum(row["family"] != "hyperx" for row in where(rows, deadlock="deadlock")))


def test_search_finds_routings_and_takes_several_words(page: Page) -> None:
    rows = open_base(page)
    page.type("#search", "ugal")
    assert page.tally() == len(where(rows, routing="ugal")) > 0
    page.type("#search", "UGAL torus")
    assert page.tally() == len(where(rows, routing="ugal", family="torus")) > 0


def test_the_keyboard_adds_one_column_which_can_be_removed(page: Page) -> None:
    open_base(page)
    before = page.texts("#table-head th")
    page.find("#add-column select").send_keys(Keys.DOWN, Keys.DOWN, Keys.DOWN)
    assert page.texts("#table-head th") == before
    page.driver.switch_to.active_element.send_keys(Keys.TAB)
    page.driver.switch_to.active_element.send_keys(Keys.ENTER)
    assert len(page.texts("#table-head th")) == len(before) + 1
    page.find("#table-head .close").send_keys(Keys.ENTER)
    assert page.texts("#table-head th") == before


def test_sorting_by_cost_puts_safe_designs_first(page: Page) -> None:
    rows = open_base(page, "#search=ugal")
    rows = where(rows, routing="ugal")
    assert min(rows, key=lambda row: float(row["cost"]))["deadlock"] == "deadlock"
    page.click("#table-head [data-key='cost']")
    costs = list(map(amount, page.texts("#table-body [data-column='cost']")))
    safe, unsafe = (sorted(round(float(row["cost"])) for row in where(rows, deadlock=verdict)) for verdict in ("free", "deadlock"))
    assert costs == (safe + unsafe)[:12]


def test_pointing_tells_of_the_design_that_is_there(page: Page) -> None:
    rows = open_base(page, LINEAR + "&x=latency_ns")
    for row in where(rows, deadlock="deadlock")[::3]:
        spot = page.spot_of(float(row["latency_ns"]), float(row["worst_throughput_gbps"]))
        page.point(spot)
        assert "Unsafe" in page.text("#tip"), label(row)

    # All VC counts of one routing share this spot, and a click lists them.
    twins = where(rows, topology="hyperx:dims=13x13,p=13", routing="ugal")
    page.point(page.spot_of(float(twins[0]["latency_ns"]), float(twins[0]["worst_throughput_gbps"])), press=True)
    assert len(twins) == 3 and all(label(twin) in page.text("#tip") for twin in twins)


def test_a_zoom_keeps_the_budget_and_has_a_way_back(page: Page) -> None:
    rows = open_base(page, LINEAR)
    page.type(BUDGET, "2.1M")
    whole = page.ticks("x")
    page.point((300, 200), (312, 209), press=True)
    assert page.ticks("x") == whole

    corners = page.spot_of(1.2e6, 30), page.spot_of(1.6e6, 70)
    for way_back in (page.back, lambda: page.click("#reset-zoom")):
        page.point(*corners, press=True)
        assert all(1.19e6 < value < 1.61e6 for value, _ in page.ticks("x")) and all(29 < value < 71 for value, _ in page.ticks("y"))
        assert page.find(BUDGET).get_property("value") == "2.1M" and page.tally() == len(within(rows, 2.1e6))
        way_back()
        assert page.ticks("x") == whole


def test_a_click_adds_a_design_to_an_empty_comparison(page: Page) -> None:
    rows = open_base(page, LINEAR)
    assert page.texts("#comparison thead th") == []
    clos = where(rows, baseline="true", pareto="true")[0]
    for _ in range(2):
        page.point(page.spot_of(float(clos["cost"]), 100), press=True)
        assert [label(clos) in heading for heading in page.texts("#comparison thead th")] == [True]
        assert page.is_on_screen("#tray")

    for place in range(1, 7):
        page.click(f".chosen .shortlist tbody tr:nth-child({place}) a")
    assert page.is_on_screen("#comparison thead th:last-child .design")


def test_a_view_lives_in_its_address(page: Page) -> None:
    def view() -> list[object]:
        parts = ("#view-title", "#scatter text", "#table tr", "#comparison thead th", ".identity", "[aria-pressed='false']")
        fields = page.run("return [...document.querySelectorAll('select, input')].map((e) => e.type === 'checkbox' ? e.checked : e.value)")
        return [fields, *map(page.texts, parts)]

    page.open("sizes")
    steps = [
        lambda: page.click("#sizes tbody tr:nth-child(5) a"),
        lambda: page.choose("#y", "latency_ns"),
        lambda: page.click("#x-log"),
        lambda: page.type(BUDGET, "90k"),
        lambda: page.click(".chip[data-key='mesh']"),
        lambda: page.point((150, 100), (500, 350), press=True),
        lambda: page.click("#table-head [data-key='latency_ns']"),
        lambda: page.click("#next"),
        lambda: page.click("#table-body input"),
    ]
    views = [view()]
    for step in steps:
        step()
        assert view() != views[-1]
        views.append(view())
    address = page.driver.current_url

    page.driver.refresh()
    page.await_start()
    assert view() == views[-1]
    for earlier in reversed(views[:-1]):
        page.back()
        assert view() == earlier

    page.open("sizes", address[address.index("#") :])
    assert view() == views[-1] and page.is_on_screen("#plot")


def test_an_address_with_nonsense_still_opens(page: Page) -> None:
    rows = open_base(page, "#size=7&x=family&y=none&zoom=5,a&compare=0,1&sort=-none&page=-3&columns=none&none.min=1&cost.max=%3Cb%3E&at=none")
    assert page.tally() == len(rows) and page.texts("#comparison th") == [] and "Cost (USD)" in page.text("#scatter text")


def test_a_page_holds_a_hundred_thousand_designs(page: Page) -> None:
    front = page.open("large")
    assert page.text("#tally") == "100,000 of 100,000 designs"
    assert amount(page.text(".chip[data-key='front'] small")) == len(front) > 0
