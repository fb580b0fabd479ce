"""By touch alone, and with no scrolling: a finger can reach only what is in view."""

import re

import pytest
from visitor import TWO_FRAMES, Finger


def test_a_game_a_review_a_puzzle_and_a_lesson(phone, host):
    with phone(390, 664, ratio=3) as context:
        finger = Finger(context, host.url)
        assert finger.page.evaluate("document.querySelector('canvas').width") == 3 * 390
        finger.start_against(7)
        finger.lose_a_game()
        finger.finds(re.compile(r"Rating \d+ \(-\d+\)"))
        finger.finds("decided the game")

        finger.press("Review")
        finger.sees("There was a better move")
        finger.press("Find the better move")
        finger.hears("Find the better move for Red")
        finger.follow_hints()
        finger.press("Back")
        finger.finds("% accuracy")
        finger.press("Back")
        finger.press("Rematch")
        finger.hears("Your move")

        finger.press("Puzzles")
        finger.hears("to play and win")
        finger.follow_hints()

        finger.press("Learn")
        finger.press(re.compile("^Lesson 1"))
        finger.sees("A threat is an empty cell")
        finger.press("Show the example")
        finger.sees("straight under Red's threat")
        finger.press("Start the exercises")
        for onward in ["Next exercise"] * 4 + ["Next lesson"]:
            finger.hears("to play")
            finger.follow_hints()
            finger.press(onward)
        finger.hears("Lesson 2")


@pytest.mark.parametrize("size", [(390, 664), (320, 568), (664, 390), (560, 360)], ids=str)
def test_what_has_happened_and_what_to_press_are_in_view(phone, host, size):
    with phone(*size, ratio=2) as context:
        finger = Finger(context, host.url)
        finger.sees("Choose a column")

        finger.page.goto(host.url + "?pos=443555445333324")
        finger.sees("With best play")
        finger.middle(finger.button("Play from here"))
        finger.open_menu_at("Review")
        finger.sees("There was a better move")
        finger.drop(1)
        finger.sees("No: a1")
        finger.sees(re.compile("^(After a1|a1 only)"))

        finger.open_menu_at("Set up")
        finger.press("Red")
        finger.drop(7)
        finger.drop(7)
        finger.sees("Not legal yet")
        finger.hears(re.compile("Column g: .*Red Red"))
        finger.press("Back")


def test_a_swipe_on_the_graph_scrolls_the_panel(phone, host):
    with phone(390, 720, ratio=1) as context:
        finger = Finger(context, host.url + "?pos=1414141")
        finger.press("Review")
        finger.hears("a blunder")
        graph = finger.page.get_by_role("img", name="Graph of who")
        graph.element_handle().wait_for_element_state("stable")
        top = graph.bounding_box()["y"]
        screen = context.new_cdp_session(finger.page)

        def touch(kind, step):
            point = {"x": 200, "y": top + 30 - 15 * step}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})

        # The first step comes at once, or a slow machine would see a long press.
        touch("touchStart", 0)
        for step in range(1, 7):
            touch("touchMove", step)
            finger.page.evaluate(TWO_FRAMES)
        assert graph.bounding_box()["y"] < top - 20
