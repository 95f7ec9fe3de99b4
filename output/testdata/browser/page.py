"""A report, open in Chromium or Firefox. Both are driven over WebDriver, by drivers that are on the path."""

import base64
import csv
import shutil
import time
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

Row = dict[str, str]
Spot = tuple[float, float]

DESKTOP = (1366, 768)
PHONE = (390, 844)


def program(*names: str) -> str:
    """Selenium would fetch a browser or a driver that it is not given."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the path"
    return found


def start(browser: str, downloads: Path) -> WebDriver:
    if browser == "firefox":
        firefox = webdriver.FirefoxOptions()
        firefox.binary_location = program("firefox-esr", "firefox")
        firefox.enable_bidi = True
        firefox.add_argument("--headless")
        firefox.set_preference("browser.download.folderList", 2)
        firefox.set_preference("browser.download.dir", str(downloads))
        firefox.set_preference("browser.download.viewableInternally.enabledTypes", "")
        return webdriver.Firefox(firefox, webdriver.FirefoxService(program("geckodriver")))
    chromium = webdriver.ChromeOptions()
    chromium.binary_location = program("chromium")
    chromium.enable_bidi = True
    chromium.add_argument("--headless")
    chromium.add_argument("--no-sandbox")
    chromium.add_argument("--disable-dev-shm-usage")
    preferences = {"download.default_directory": str(downloads), "profile.default_content_setting_values.automatic_downloads": 1}
    chromium.add_experimental_option("prefs", preferences)
    return webdriver.Chrome(chromium, webdriver.ChromeService(program("chromedriver")))


class Page:
    def __init__(self, browser: str, reports: Path, downloads: Path) -> None:
        self.driver = start(browser, downloads)
        self.reports, self.downloads = reports, downloads
        self.errors: list[Any] = []
        self.driver.script.add_javascript_error_handler(self.errors.append)
        self.driver.script.add_console_message_handler(self.errors.append)

    def open(self, report: str, view: str = "", size: tuple[int, int] = DESKTOP) -> list[Row]:
        """Returns the report's rows, as the program writes them to CSV."""
        self.driver.get("about:blank")
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport={"width": size[0], "height": size[1]})
        self.driver.get((self.reports / report / "report.html").as_uri() + view)
        self.await_start()
        rows = self.reports / report / "rows.csv"
        return list(csv.DictReader(rows.read_text().splitlines())) if rows.exists() else []

    def await_start(self) -> None:
        self.wait("return document.querySelector('#tally').textContent")

    def wait(self, script: str, *arguments: Any) -> None:
        WebDriverWait(self.driver, 30, 0.02).until(lambda _: self.run(script, *arguments))

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def find(self, selector: str) -> WebElement:
        element = self.driver.find_element(By.CSS_SELECTOR, selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def texts(self, selector: str) -> list[str]:
        """The text of each match that is shown."""
        script = "return [...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility()).map((e) => e.innerText ?? e.textContent)"
        return [" ".join(text.split()) for text in self.run(script, selector)]

    def text(self, selector: str) -> str:
        return "\n".join(self.texts(selector))

    def is_on_screen(self, selector: str) -> bool:
        script = """const boxes = [...document.querySelectorAll(arguments[0])].map((e) => e.getBoundingClientRect());
            return boxes.length > 0 && boxes.every((b) => b.width > 0 && b.top >= 0 && b.left >= 0 && b.bottom <= innerHeight && b.right <= innerWidth)"""
        return bool(self.run(script, selector))

    def click(self, selector: str) -> None:
        self.find(selector).click()

    def choose(self, selector: str, value: str) -> None:
        Select(self.find(selector)).select_by_value(value)

    def type(self, selector: str, text: str) -> None:
        """Types over what a field holds."""
        field = self.find(selector)
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text)

    def back(self) -> None:
        address = self.driver.current_url
        self.driver.back()
        self.wait("return location.href !== arguments[0]", address)

    def tally(self) -> int:
        return int(self.text("#tally").split()[0].replace(",", ""))

    def ticks(self, axis: str) -> list[tuple[float, float]]:
        """The value of each label on an axis, and its pixel in the plot."""
        script = "return [...document.querySelectorAll(`#scatter .tick.${arguments[0]}`)].map((e) => [e.textContent, Number(e.getAttribute(arguments[0]))])"
        baseline = 4 if axis == "y" else 0
        return [(amount(text), pixel - baseline) for text, pixel in self.run(script, axis)]

    def spot_of(self, x: float, y: float) -> Spot:
        """Where two values lie on linear axes, as a reader finds that from their labels."""
        return interpolate(self.ticks("x"), x), interpolate(self.ticks("y"), y)

    def point(self, *spots: Spot, press: bool = False) -> None:
        """Moves the mouse along spots of the plot, if need be with its button down."""
        left, top = self.run("const box = arguments[0].getBoundingClientRect(); return [box.left, box.top]", self.find("#plot"))
        actions = ActionBuilder(self.driver, duration=0)
        for i, (x, y) in enumerate(spots):
            actions.pointer_action.move_to_location(round(left + x), round(top + y))
            if press and i == 0:
                actions.pointer_action.pointer_down()
        if press:
            actions.pointer_action.pointer_up()
        actions.perform()

    def save(self, kind: str) -> Path:
        for old in self.downloads.iterdir():
            old.unlink()
        self.click(f"#save-{kind}")
        for _ in range(600):
            files = list(self.downloads.iterdir())
            if len(files) == 1 and files[0].suffix == f".{kind}" and files[0].stat().st_size > 0:
                return files[0]
            time.sleep(0.05)
        raise AssertionError(f"no {kind} file was saved")

    def print_to_a4(self, path: Path) -> Path:
        options = PrintOptions()
        options.page_width, options.page_height, options.shrink_to_fit = 21.0, 29.7, False
        path.write_bytes(base64.b64decode(self.driver.print_page(options)))
        return path


def amount(text: str) -> float:
    """Reads 1,430,442 or 1.5M."""
    factor = {"K": 1e3, "M": 1e6, "B": 1e9}.get(text[-1], 1)
    return float(text.strip("≈≤≥KMB").replace(",", "")) * factor


def interpolate(ticks: list[tuple[float, float]], value: float) -> float:
    (low, first), (high, last) = ticks[0], ticks[-1]
    return first + (value - low) / (high - low) * (last - first)


def where(rows: list[Row], **values: str) -> list[Row]:
    return [row for row in rows if values.items() <= row.items()]
