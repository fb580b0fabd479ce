"""The main screens look as the manual's pictures do, which `cargo xtask web --pictures` makes."""

import io
import os
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect
from visitor import TWO_FRAMES, Finger

IMAGES = Path(__file__).parents[1] / "docs/images"
LOST_GAME = "443555445333324252224271113157777761166"
# Browsers round colours in their own ways, but a word or a button that has moved is more than this.
MOST_DIFFERENCE = 48
MOST_PIXELS = 40


def analysis(finger, url):
    finger.page.goto(url + "?pos=44435")
    finger.finds("With best play")
    finger.finds("Above each column")


def review(finger, url):
    finger.page.goto(url + f"?pos={LOST_GAME}")
    finger.press("Review")
    finger.hears("There was a better move")
    finger.press("Show me")
    finger.hears("Better was")


def first_visit(finger, _):
    finger.hears("Your move")


def new_game(finger, _):
    finger.press("New game")
    finger.finds("Two people")


def learn(finger, _):
    finger.press("Learn")
    finger.finds("Lesson 1")


# Each picture's screens, which stand side by side, with their size and colours.
PICTURES = {
    "analysis": ([analysis], (1100, 680), "light"),
    "review": ([review], (1100, 680), "dark"),
    "phone": ([first_visit, new_game, review, learn], (390, 664), "light"),
}


def photograph(context, url, reach):
    finger = Finger(context, url)
    reach(finger, url)
    expect(finger.page.get_by_role("img", name="Thinking")).to_have_count(0)
    finger.page.evaluate(TWO_FRAMES)
    finger.page.evaluate(TWO_FRAMES)
    return Image.open(io.BytesIO(finger.page.screenshot())).convert("RGB")


@pytest.mark.parametrize("name", PICTURES)
def test_the_screens_are_as_pictured(phone, host, name):
    screens, (width, height), colours = PICTURES[name]
    gap = 16
    picture = Image.new("RGB", (len(screens) * (width + gap) - gap, height), "white")
    for place, reach in enumerate(screens):
        with phone(width, height, 1, color_scheme=colours) as context:
            picture.paste(photograph(context, host.url, reach), (place * (width + gap), 0))
    path = IMAGES / f"{name}.png"
    if os.environ.get("CONNECT4_PICTURES"):
        picture.save(path, optimize=True)
    kept = Image.open(path).convert("RGB")
    assert kept.size == picture.size
    differences = ImageChops.difference(kept, picture).convert("L").histogram()
    assert sum(differences[MOST_DIFFERENCE:]) <= MOST_PIXELS, "run `cargo xtask web --pictures`"
