"""A drawing becomes 64 numbers like those of the digits. Places are (across, down)."""

import numpy as np
from PIL import Image, ImageDraw

SIDE = 32  # the collectors drew each digit on 32 by 32 dots, and counted them in blocks of 4 by 4
PEN = 5  # dots; about as thick as the training digits' strokes
WIDEST = 22  # dots; hardly any training digit is wider
STEEPEST_SLANT = 0.7  # a flatter line is a dash, not a leaning digit
FINE = 4  # draw this many times larger, so that edges fall between dots


def prepared(strokes: list[np.ndarray]) -> list[np.ndarray]:
    """The strokes upright, centered and as tall as the frame, as the training digits are."""
    ink = np.vstack([evenly_spaced(stroke) for stroke in strokes])
    across, down = (ink - ink.mean(axis=0)).T
    slant = np.clip(across @ down / (down @ down or 1), -STEEPEST_SLANT, STEEPEST_SLANT)
    upright = [stroke - np.outer(stroke[:, 1], [slant, 0]) for stroke in strokes]
    low, high = np.vstack(upright).min(axis=0), np.vstack(upright).max(axis=0)
    width, height = np.maximum(high - low, 0.01)
    tall = (SIDE - PEN) / height
    scale = np.array([min(tall, (WIDEST - PEN) / width), tall]) / SIDE
    return [(stroke - (low + high) / 2) * scale + 0.5 for stroke in upright]


def evenly_spaced(stroke: np.ndarray) -> np.ndarray:
    """Points along a stroke, so that where the hand went slowly does not count for more."""
    along = np.r_[0, np.hypot(*np.diff(stroke, axis=0).T).cumsum()]
    steps = np.arange(0, along[-1] + 1e-9, 0.005)
    return np.column_stack([np.interp(steps, along, axis) for axis in stroke.T])


def pixels(strokes: list[np.ndarray]) -> np.ndarray:
    """The ink, from 0 to 16, in each of 8 by 8 pixels. The frame runs from 0 to 1."""
    picture = Image.new("L", (SIDE * FINE, SIDE * FINE))
    pen = ImageDraw.Draw(picture)
    for stroke in strokes:
        for place in evenly_spaced(stroke) * SIDE * FINE - 0.5:
            pen.circle(tuple(place), (PEN * FINE - 1) / 2, fill=255)
    return (np.asarray(picture.reduce(4 * FINE)).ravel() * (16 / 255)).round()
