"""Rebuild every picture in this folder: python -m figures.build"""

from base64 import b64decode
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from svm_teach.widgets import playground
from tests.refresh_outputs import LESSONS, run

HERE = Path(__file__).parent


def save_tagged_cells() -> None:
    """A lesson's cell tagged figure:NAME becomes NAME.png."""
    for path in LESSONS:
        if '"figure:' in path.read_text("utf-8"):
            for cell in run(path).cells:
                for tag in cell.metadata.get("tags", []):
                    pictures = [
                        out.data["image/png"]
                        for out in cell.outputs
                        if "image/png" in out.get("data", {})
                    ]
                    (HERE / f"{tag.removeprefix('figure:')}.png").write_bytes(
                        b64decode(pictures[0])
                    )


def save_animation() -> None:
    """The playground while sigma moves, cost moves, and a point is dragged."""
    lab, frames = playground(), []

    def snap(caption: str) -> None:
        lab.finish()
        frame = Image.new("RGB", (480, 530), "white")
        frame.paste(lab.canvas.picture().convert("RGB"), (0, 30))
        ImageDraw.Draw(frame).text((268, 20), caption, "black", ImageFont.load_default(17), "mm")
        frames.append(frame.quantize(48))

    for name, stops in ("sigma", [0.5, 0.15, 2, 0.7]), ("cost", [1, 1000, 30]):
        for value in np.geomspace(stops[:-1], stops[1:], 8, axis=1).ravel():
            lab.controls[name].value = value
            snap(f"cost {lab['cost']:.0f}    sigma {lab['sigma']:.2f}")
    to_pixels = lab.scene.ax.transData.transform
    lab.act(lambda: lab.press(to_pixels((2.3, 1.2)), shift=False))
    for at in np.linspace((2.3, 1.2), (-0.9, 2.3), 16):
        lab.act(lambda at=at: lab.drag(to_pixels(at)))
        snap("dragging a point")
    frames[0].save(
        HERE / "playground.gif", save_all=True, append_images=frames[1:], duration=160, loop=0
    )


if __name__ == "__main__":
    save_tagged_cells()
    save_animation()
