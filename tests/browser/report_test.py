"""Opens the benchmark's report in Chromium. scripts/check_report runs this."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build/bin/bifovea"
HOSTILE = (
    "</title></style></svg>\"'><script>document.title='taken'</script>"
    "<img src=missing.png onerror=document.title='taken'> &amp; µ" + "W" * 120
)
SIZES = ["label@160", "label@320", "label@640"]


def bench(*words: str | Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([PROGRAM, "bench", *words], capture_output=True, check=False)


def slower_and_hostile(results: dict[str, Any]) -> dict[str, Any]:
    """Another machine: ten times slower, wrong once, and with markup wherever text can be."""
    results["peers"] = [
        {
            **dict.fromkeys(("id", "name", "version", "hardware"), HOSTILE),
            "devices": [HOSTILE],
            "failures": [{"workload": HOSTILE, "reason": HOSTILE}],
            "results": [
                {**result, "median_ms": 10 * result["median_ms"] * gain, "note": HOSTILE}
                for result, gain in zip(results["results"], (4, 0.25, 2), strict=True)
            ],
        }
    ]
    for key in ("id", "name", "driver", "processor", "energy"):
        results["devices"][0][key] = HOSTILE
    for result in results["results"]:
        result["device"] = result["kernels"][0]["name"] = HOSTILE
        result["median_ms"] *= 10
    results["results"][0]["checksum"] = HOSTILE
    results["results"] += [
        {**result, "workload": HOSTILE + result["workload"], "algorithm": HOSTILE}
        for result in results["results"]
    ]
    results["failures"] = results["skipped"] = [{"workload": HOSTILE, "reason": HOSTILE}]
    return results


class ReportTest(unittest.TestCase):
    page: Page
    requests: list[str]
    complaints: list[str]

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder)
        here, there, report = folder / "here.json", folder / "there.json", folder / "report.html"
        ran = bench("--device", "auto", "--only", *SIZES, "-o", here)
        assert ran.returncode == 0, ran.stderr
        there.write_text(json.dumps(slower_and_hostile(json.loads(here.read_text()))))
        merged = bench("compare", here, there, "--report", report)
        assert merged.returncode == 1, merged.stderr

        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        # With the page's own policy off, so that only its escaping protects it.
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        cls.page = browser.new_page(bypass_csp=True, offline=True)
        cls.requests, cls.complaints = [], []
        cls.page.on("request", lambda request: cls.requests.append(request.url))
        cls.page.on("console", lambda message: cls.complaints.append(message.text))
        cls.page.goto(report.as_uri())

    def centres(self, selector: str, axis: str) -> list[float]:
        boxes = [mark.bounding_box() for mark in self.page.locator(selector).all()]
        self.assertTrue(boxes, selector)
        return [
            box["x"] + box["width"] / 2 if axis == "x" else box["y"] + box["height"] / 2
            for box in boxes
            if box
        ]

    def test_it_stands_alone(self) -> None:
        self.assertEqual(self.requests, [self.page.url])
        self.assertEqual(self.complaints, [])

    def test_text_stays_text(self) -> None:
        self.assertEqual(self.page.title(), "bifovea benchmark")
        self.assertEqual(self.page.locator("script, img, [onerror]").count(), 0)
        self.assertIn(HOSTILE, self.page.locator("#devices dd").all_inner_texts())
        chart = self.page.locator("#sizes svg").last
        self.assertEqual(chart.get_attribute("aria-label"), HOSTILE + ": time against image size")

    def test_the_mismatch_comes_first(self) -> None:
        self.assertIn("label@160x120 differ", self.page.locator("#verdict").inner_text())

    def test_ten_times_slower_is_one_line_to_the_right(self) -> None:
        self.page.locator("#side-by-side summary").click()
        chart = "#side-by-side figure:has(.d0)"
        here, there = self.centres(chart + " .dot", "x")
        decade = self.page.locator(chart + " .track").first.evaluate(
            "track => track.clientWidth / getComputedStyle(track).getPropertyValue('--steps')"
        )
        self.assertAlmostEqual(there - here, decade, delta=1)
        labels = self.centres(chart + " .axis span", "x")
        self.assertAlmostEqual(labels[1] - labels[0], decade, delta=1)

    def test_the_first_screen_names_the_fastest_device(self) -> None:
        self.page.set_viewport_size({"width": 1280, "height": 800})
        tile = self.page.locator("#fastest")
        self.assertIn("(OpenCL)", tile.locator("strong").inner_text())
        self.assertIn("takes 10.0", tile.inner_text())
        self.assertLess(self.centres("#fastest", "y")[0], 400)

    def test_a_loss_to_a_peer_comes_first_and_is_as_long_as_a_like_win(self) -> None:
        self.assertIn("slower in 1", self.page.locator("#peers-answer").inner_text())
        self.assertRegex(self.page.locator("#peers .time").first.inner_text(), "^4.00. slower")
        loss, _, win = self.page.locator("#peers .bar").evaluate_all(
            "bars => bars.map(bar => bar.getBoundingClientRect())"
        )
        self.assertAlmostEqual(loss["width"], win["width"], delta=1)
        self.assertAlmostEqual(loss["right"], win["left"], delta=1)

    def test_each_device_has_a_line_through_its_sizes(self) -> None:
        chart = "#sizes figure:has(.d0)"
        across = self.centres(chart + " .d0 circle", "x")
        self.assertEqual(len(across), len(SIZES))
        self.assertAlmostEqual(across[1] - across[0], across[2] - across[1], delta=1)
        self.assertGreater(across[1], across[0])
        lower, upper = self.centres(chart + " text.y", "y")[:2]
        heights = [self.centres(f"{chart} .d{device} circle", "y") for device in (0, 1)]
        for here, there in zip(*heights, strict=True):
            self.assertAlmostEqual(here - there, lower - upper, delta=1)

    def test_a_click_shows_the_kernels(self) -> None:
        self.page.locator("#kernels summary").first.click()
        kernels = self.page.locator("#kernels .cards details").first
        self.assertFalse(kernels.locator("table").is_visible())
        kernels.locator("summary").click()
        self.assertTrue(kernels.locator("table").is_visible())

    def test_it_fits_a_phone_and_a_desktop(self) -> None:
        for width in (360, 1280):
            self.page.set_viewport_size({"width": width, "height": 800})
            self.assertLessEqual(self.page.evaluate("document.documentElement.scrollWidth"), width)


if __name__ == "__main__":
    unittest.main()
