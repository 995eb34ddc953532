#!/usr/bin/env python3
"""Opens the web pages of Explore and of a lesson in Chromium. Run it after `./run build`."""
import csv
import json
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import Chromium

CAWPE = Path(__file__).resolve().parents[2] / "build/release/bin/cawpe"
CLASSES = ["<=50K", "<img src=x>", "**a** &amp;"]
DESKTOP_WIDTH = 1366
PHONE_WIDTH = 360
MOST_BYTES = 5_000_000
MOST_TABS = 40


def run_cawpe(*words: str | Path) -> None:
    subprocess.run([CAWPE, *words], check=True, stdout=subprocess.DEVNULL)


def write_data(path: Path) -> None:
    rng = random.Random(1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["x", "y", "class"])
        for row in range(150):
            writer.writerow([rng.gauss(row % 3, 0.8), rng.gauss(row % 3 == 1, 0.8), CLASSES[row % 3]])


class PageTest(unittest.TestCase):
    browser: Chromium
    explore: Path
    lesson: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        data, project = folder / "<b>data.csv", folder / "data.cawpe"
        cls.explore, cls.lesson = folder / "explore.html", folder / "lesson.html"
        write_data(data)
        run_cawpe("evaluate", data, "--members", "logistic,stump", "--save", project)
        run_cawpe("export", project, "--page", cls.explore)
        run_cawpe("lesson", "alpha", "--page", cls.lesson)
        cls.browser = Chromium(folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def tab_to(self, selector: str) -> None:
        for _ in range(MOST_TABS):
            self.browser.press("Tab")
            if self.browser.value_of(f"document.activeElement.matches({json.dumps(selector)})"):
                return
        self.fail(f"Tab does not reach {selector}")

    def shown(self, selector: str) -> list[str]:
        """The texts of the visible elements, in the section that has the focus."""
        return list(self.browser.value_of(f"""
            [...document.activeElement.closest("section").querySelectorAll({json.dumps(selector)})]
                .filter((part) => part.checkVisibility()).map((part) => part.textContent.trim())"""))

    def test_keys_move_alpha_and_the_weights(self) -> None:
        self.browser.open(self.explore, DESKTOP_WIDTH)
        self.tab_to("input")
        self.assertEqual(self.shown("output div"), ["4"])
        self.browser.press("ArrowRight")
        self.assertEqual(self.shown("output div"), ["5"])
        self.assertEqual(len(self.shown("svg")), 4)
        self.browser.press("Home")
        self.assertEqual(self.shown("output div"), ["0"])
        self.assertEqual(self.shown("figure:first-child text").count("50.0%"), 2)
        self.browser.press("End")
        self.assertEqual(self.shown("output div"), ["∞"])
        self.assertLessEqual({"100.0%", "0.0%"}, set(self.shown("figure:first-child text")))

    def test_a_lesson_works_by_keyboard(self) -> None:
        self.browser.open(self.lesson, DESKTOP_WIDTH)
        self.tab_to(".asking:has(input) .answer")
        self.assertEqual(self.shown("input:enabled"), [])
        self.browser.press("Enter")
        self.assertEqual(len(self.shown(".given")), 1)
        self.browser.value_of('document.activeElement.closest("section").querySelector("input").focus()')
        self.browser.press("Home")
        setting, figures = self.shown("output div"), self.shown("svg")
        self.browser.press("End")
        self.assertNotEqual(self.shown("output div"), setting)
        self.assertNotEqual(self.shown("svg"), figures)
        self.assertEqual(len(self.shown("svg")), len(figures))

    def test_labels_stay_literal(self) -> None:
        self.browser.open(self.explore, DESKTOP_WIDTH)
        self.tab_to("input")
        self.assertLessEqual(set(CLASSES), set(self.shown("svg text")))
        self.assertIn("<b>data", self.browser.value_of('document.querySelector("h1").innerText'))
        self.assertEqual(self.browser.value_of('document.querySelectorAll("img, h1 b").length'), 0)

    def test_pages_are_small_and_ask_for_nothing(self) -> None:
        for page in (self.explore, self.lesson):
            with self.subTest(page.name):
                self.assertLess(page.stat().st_size, MOST_BYTES)
                self.browser.open(page, DESKTOP_WIDTH)
                self.browser.value_of('document.querySelectorAll("button").forEach((button) => button.click())')
                self.tab_to("input")
                self.browser.press("End")
                urls = [event["request"]["url"] for event in self.browser.events_named("Network.requestWillBeSent")]
                self.assertEqual([url for url in urls if not url.startswith("data:")], [page.as_uri()])
                # A request that the page's own policy blocks is only logged.
                self.assertEqual(self.browser.events_named("Log.entryAdded"), [])
                self.assertEqual(self.browser.events_named("Runtime.exceptionThrown"), [])

    def test_pages_fit_a_phone(self) -> None:
        for page in (self.explore, self.lesson):
            with self.subTest(page.name):
                self.browser.open(page, PHONE_WIDTH, is_phone=True)
                self.assertEqual(self.browser.value_of("document.documentElement.scrollWidth"), PHONE_WIDTH)
                widths = self.browser.value_of("""[...document.querySelectorAll("svg")]
                    .filter((chart) => chart.checkVisibility()).map((chart) => chart.getBoundingClientRect().width)""")
                self.assertGreater(min(widths), 0.8 * PHONE_WIDTH)


if __name__ == "__main__":
    unittest.main()
