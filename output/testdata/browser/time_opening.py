"""Prints the milliseconds that a fresh browser takes to open the large report."""

import os
from pathlib import Path

from page import Page

NEXT_FRAME = "requestAnimationFrame(() => setTimeout(() => arguments[0](performance.now())))"

reports = Path(os.environ["TEST_REPORTS"])
page = Page(os.environ["TEST_BROWSER"], reports, reports)
try:
    page.open("large")
    print(page.driver.execute_async_script(NEXT_FRAME))
finally:
    page.driver.quit()
