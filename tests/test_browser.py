"""The labs in real JupyterLab."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, command, jupyterlab
from tests.refresh_outputs import LESSONS

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"),
    reason="no chromium on PATH, and CHROMIUM does not name a browser",
)
expect.set_options(timeout=30_000)
IMPORT = "from svm_teach.widgets import *\n"


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    assert CHROMIUM, "CI must have a browser"
    with jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def test_slider_then_add_and_drag_a_point(session):
    page = session.run(IMPORT + "lab = playground()\nlab", "print(len(lab.X), lab.X[-1].round())")
    status, picture = page.locator(".svm-canvas div"), page.locator(".svm-canvas img")
    expect(status).to_contain_text("68 support vectors of 200")
    expect(page.locator(".jp-RenderedImage img")).to_be_hidden()
    frame, before = picture.bounding_box(), picture.screenshot()

    page.locator(".widget-slider", has_text="sigma").locator(".noUi-handle").press("ArrowRight")
    expect(status).to_contain_text("= 1.59")
    assert picture.screenshot() != before

    def at(across, down):
        return frame["x"] + across * frame["width"], frame["y"] + down * frame["height"]

    page.mouse.click(*at(0.92, 0.07))
    expect(status).to_contain_text("of 201")
    added = status.inner_text()
    page.mouse.down()
    page.mouse.move(*at(0.4, 0.27), steps=8)
    expect(status).to_contain_text(re.compile(r"\(bounded\), y·f\(x\) = -0\.9"))  # before release
    page.mouse.up()
    assert status.inner_text() != added and picture.bounding_box() == frame

    page.locator(".jp-InputPrompt").last.click()
    command(page, "notebook:run-cell")
    expect(page.locator(".jp-OutputArea-output").last).to_contain_text("201 [-1.  1.]")

    page.get_by_label("a click").select_option(label="deletes")
    picture.click(position={"x": 0.4 * frame["width"], "y": 0.27 * frame["height"]})
    expect(status).to_contain_text("of 200")


def test_step_and_play_smo(session):
    page = session.run(IMPORT + "stepper()")
    status = page.locator(".svm-canvas div")
    expect(status).to_contain_text("Step 1 of")
    page.get_by_role("button", name="next").click()
    expect(status).to_contain_text(re.compile("Step 2 of.*parabola", re.S))
    page.get_by_role("button", name="play").click()
    expect(status).to_contain_text(re.compile(r"Step ([5-9]|\d\d) of"))
    page.get_by_role("button", name="pause").click()
    expect(page.get_by_role("button", name="play")).to_be_visible()
    output = page.locator(".jp-OutputArea-output").first
    assert output.evaluate("element => element.scrollWidth <= element.clientWidth")


def test_rerun_leaks_no_widget_and_errors_stay_text(session):
    page = session.run(
        IMPORT + "def bad(dual, alpha):\n    raise KeyError('<b>oops</b>')\n    yield\n"
        "playground(solver=bad)",
        "from ipywidgets.widgets.widget import _instances\n"
        "sizes = [*globals().get('sizes', []), len(_instances)]\n"
        "print('runs', len(sizes), 'different sizes', len(set(sizes)))",
    )
    last = page.locator(".jp-OutputArea-output").last
    expect(last).to_contain_text("runs 1")
    command(page, "notebook:run-all-cells")
    expect(last).to_contain_text("runs 2 different sizes 1")
    expect(page.locator(".svm-canvas div")).to_have_text("KeyError: '<b>oops</b>'")


def test_a_saved_lesson_shows_a_still_picture(session):
    shutil.copy(LESSONS[0], session.folder)
    page = session.open(LESSONS[0].name)
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(page.locator(".svm-canvas")).to_have_count(0)
