"""Each lab, driven as the browser drives it: through its controls and the canvas's traits."""

import gc
from itertools import count
from types import SimpleNamespace

import ipywidgets as ui
import numpy as np
import pandas as pd
import pytest
from ipywidgets.widgets.widget import _instances as open_widgets
from sklearn.model_selection import StratifiedKFold, cross_val_score

from svm_teach import SVMClassifier, widgets
from svm_teach.datasets import FIXED, GENERATED, moons, xor
from svm_teach.plots import on_grid
from svm_teach.solvers import smo, trace
from svm_teach.widgets import cost_sigma_map, playground, stepper
from svm_teach.widgets import lab as lab_module

gesture_ids = count(1)
# What must be set first for a control to have an effect.
NEEDS = {
    "degree": {"kernel": "polynomial"},
    "rate": {"solver": "coordinate_ascent"},
}


def seen(lab):
    lab.finish()
    return lab.canvas.frame["jpeg"], lab.canvas.frame["text"]


def text(lab):
    return seen(lab)[1]


def choose(lab, **values):
    for name, value in values.items():
        lab.controls[name].value = value
    lab.finish()


def gesture(lab, ax, start, end=None, shift=False):
    start, end = (
        list(ax.transData.transform(at) / lab.figure.bbox.size)
        for at in (start, start if end is None else end)
    )
    return {"id": next(gesture_ids), "start": start, "at": end, "shift": shift, "done": True}


def touch(lab, start, end=None, shift=False, ax=None):
    lab.canvas.gestures = [
        *lab.canvas.gestures,
        gesture(lab, ax or lab.scene.ax, start, end, shift),
    ]
    lab.finish()


@pytest.mark.parametrize("name", widgets.__all__)
def test_every_slider_and_menu_changes_the_picture_and_the_numbers(name):
    lab = getattr(widgets, name)()
    if name == "stepper":
        choose(lab, step=9)
    panel = next(child for child in lab.box.children if child is not lab.canvas)
    for key, control in lab.controls.items():
        if (
            control not in panel.children
            or key in ("click", "play")
            or isinstance(control, ui.Button)
        ):
            continue
        original = {other: lab[other] for other in [key, *NEEDS.get(key, {})]}
        choose(lab, **NEEDS.get(key, {}))
        before = seen(lab)
        if isinstance(control, ui.Dropdown):
            control.index = (control.index + 1) % len(control.options)
        elif isinstance(control, ui.Checkbox):
            control.value = not control.value
        else:
            control.value = control.value * 2 if key != "left" else -0.2
        after = seen(lab)
        if (name, key) == ("playground", "solver"):  # every solver gives the same SVM
            assert lab.fitted.solver == control.value and after[1][:30] == before[1][:30]
        else:
            assert after[0] != before[0], key
            assert after[1] != before[1] or key in ("reveal", "turn", "tilt"), key
        assert not lab.canvas.frame["problem"], key
        choose(lab, **original)


@pytest.mark.parametrize("data", [*GENERATED, *FIXED])
def test_playground_reports_the_model(data):
    lab = playground(data=data)
    model = lab.model
    assert f"{len(model.support_)} support vectors of {len(lab.y)}" in text(lab)
    assert f"training error {1 - model.score(lab.X, lab.y):.1%}" in text(lab)
    assert ("held-out error no data" in text(lab)) == (data in FIXED)


def test_add_drag_delete_undo_reset():
    lab = playground(data="four points", kernel="linear", cost=100)
    X = lab.X
    assert "margin 0.707" in text(lab)
    touch(lab, (2, 0))
    assert "α = 0.5 (free), y·f(x) = 1.000" in text(lab) and not lab.history
    touch(lab, (2, 0), (1, 0))
    assert lab.X[0] == pytest.approx([1, 0]) and "margin 0.447" in text(lab)
    touch(lab, (1, -0.5), shift=True)
    touch(lab, (2, 1), (2.5, 1))
    assert lab.y[4:].tolist() == [-1, 1] and lab.X[5] == pytest.approx([2.5, 1])
    choose(lab, click=0)
    touch(lab, (0, 2))
    for length in 5, 6, 5, 4:
        assert len(lab.X) == length
        lab.controls["undo"].click()
    assert (lab.X == X).all()
    choose(lab, click=-1)
    touch(lab, (1, 1))
    lab.controls["reset"].click()
    assert (lab.X == X).all()
    lab.controls["undo"].click()
    choose(lab, data="moons")
    lab.controls["undo"].click()
    assert lab["data"] == "four points" and lab.y.tolist() == [1, 1, 1, -1, -1]


def test_gestures_that_arrive_together_all_count():
    lab = playground(data="four points")
    lab.canvas.gestures = [gesture(lab, lab.scene.ax, (x, 1)) for x in (0.5, 1, 1.5)]
    assert len(lab.X) == 7


def test_impossible_states_give_a_message_and_recover():
    lab = playground(kernel="linear")
    choose(lab, hard=True)
    assert "not separable" in text(lab) and lab.canvas.frame["problem"]
    lab.canvas.ratio = 2
    assert "not separable" in text(lab)
    lab.controls["clear"].click()
    assert "each class" in text(lab)
    touch(lab, (0, 0))
    assert "each class" in text(lab)
    touch(lab, (1, 1), shift=True)
    assert "2 support vectors" in text(lab) and not lab.canvas.frame["problem"]
    touch(lab, (1, 1), (0, 0))
    assert "not separable" in text(lab)
    choose(lab, hard=False)
    assert "2 bounded" in text(lab)


@pytest.mark.parametrize("make", [playground, stepper])
def test_a_students_error_is_shown(make):
    def solver(dual, alpha):
        yield alpha + undefined_name  # noqa: F821

    lab = make(solver=solver)
    assert text(lab).startswith("NameError") and lab.canvas.frame["problem"]
    choose(lab, solver="smo")
    assert not lab.canvas.frame["problem"]
    choose(lab, solver=solver)
    assert text(lab).startswith("NameError")


def test_own_data_in_raw_units():
    X, y = moons(60)
    frame = pd.DataFrame(X * [3000, 2000] + 1e5, columns=["$mass_$", "<b>"])
    labels = np.where(y > 0, "$yes^$", "$no_$")
    lab = playground(frame, labels, held_out=(frame, labels))
    assert lab.controls["sigma"].min < 3 < lab.controls["sigma"].max
    assert lab.model.score(lab.X, labels) > 0.85 and (lab.y == labels).all()
    assert f"held-out error {1 - lab.model.score(lab.X, labels):.1%}" in text(lab)
    touch(lab, lab.X[0], lab.X[0] + 500)
    assert (frame.to_numpy() == X * [3000, 2000] + 1e5).all()


@pytest.mark.parametrize(
    "data, cause",
    [
        ((np.eye(3), [0, 1, 1]), "two columns"),
        ((np.eye(3)[:, :2], [0, 1, 2]), "two classes"),
        (([[0, np.nan], [1, 1]], [0, 1]), "NaN"),
        (moons(5001), "at most 5,000"),
    ],
)
def test_unsuitable_data_are_refused(data, cause):
    with pytest.raises(ValueError, match=cause):
        playground(*data)


def test_long_work_advances_by_ticks_and_gives_way(monkeypatch):
    lab = playground(solver=smo)
    monkeypatch.setattr(lab_module, "CHUNK", 0)
    lab.controls["cost"].value = 1e5
    first = lab.canvas.frame
    assert first["text"].startswith("Solving") and first["wait"] == 0
    lab.canvas.tick = first["number"]
    assert lab.canvas.frame["text"] != first["text"]
    choose(lab, cost=1)
    assert "68 support vectors" in text(lab) and lab.canvas.frame["wait"] is None


def test_stepper_shows_the_real_trace_and_plays():
    lab = stepper(data="four points", kernel="linear", cost=0.4)
    assert np.array_equal([s.alpha for s in lab.states], [s.alpha for s in trace(lab.dual)])
    assert "i = 1 and j = 4" in text(lab) and "t = 0.5, and the box clips it to 0.4" in text(lab)
    lab.controls["next"].click()
    assert "it fits in the box" in text(lab)
    lab.controls["back"].click()
    assert lab["step"] == 1
    lab = stepper()
    lab.controls["play"].value = True
    lab.canvas.tick = lab.canvas.frame["number"]
    assert lab["step"] == 3 and lab.canvas.frame["wait"] > 0
    choose(lab, play=False)
    assert lab["step"] == 3 and lab.canvas.frame["wait"] is None


def test_stepper_shows_the_learning_rate_limit():
    lab = stepper(*xor(), kernel="polynomial", cost=10, solver="bias_free_ascent", rate=1.8)
    assert "the run converges" in text(lab)
    choose(lab, rate=2.1)
    assert "ends with a gap" in text(lab)


def test_map_matches_cross_validation_and_follows_a_click():
    X, y = moons(50)
    lab = cost_sigma_map(X, y)
    touch(lab, (80, 0.35), ax=lab.map)
    assert (lab.model.cost, lab.model.sigma) == pytest.approx((100, 10**-0.5))
    scores = cross_val_score(lab.model, X, y, cv=StratifiedKFold(5, shuffle=True, random_state=0))
    assert f"in this cell: {1 - scores.mean():.1%}" in text(lab)
    assert lab.path[20] == pytest.approx(lab.model.alpha_, abs=1e-2)


def test_map_explains_a_class_too_small_to_split():
    lab = cost_sigma_map(data="four points")
    choose(lab, cost=10)
    assert "4 support vectors" in text(lab) and "two points of each class" in text(lab)


def test_small_labs_can_be_solved():
    lab = widgets.margin_lab()
    touch(lab, (-1, 0), (-1, 0.2125))
    touch(lab, (1, 0), (1, -0.6125))
    assert "0.0936; 100.0% of the widest" in text(lab)
    lab = widgets.duality_lab()
    choose(lab, **{"α₁": 0.5, "α₂": 0.5, "α₃": 0})
    assert "bounds meet" in text(lab)
    lab = widgets.lift_lab()
    assert "gets 0 of" in text(lab)
    choose(lab, lift=0)
    assert "gets 0 of" not in text(lab)


def test_labs_are_independent():
    first, second = playground(), playground()
    before = seen(second)
    choose(first, sigma=2)
    touch(first, (2.4, 2))
    assert seen(second) == before and len(second.X) == 200


@pytest.mark.parametrize("name", widgets.__all__)
def test_rerunning_a_cell_closes_its_earlier_labs(name, monkeypatch):
    sizes = []
    for run in "abc":
        request = {"metadata": {"cellId": name}, "header": {"msg_id": run}}
        monkeypatch.setattr(
            lab_module, "get_ipython", lambda r=request: SimpleNamespace(parent_header=r)
        )
        getattr(widgets, name)()
        gc.collect()
        sizes.append(len(open_widgets))
    assert sizes[0] == sizes[2]


def test_surface_shortcut_matches_the_model():
    model, xs, ys = SVMClassifier().fit(*moons()), np.linspace(-2, 2, 7), np.linspace(-1, 3, 5)
    assert on_grid(model, xs, ys) == pytest.approx(on_grid(model.decision_function, xs, ys))
