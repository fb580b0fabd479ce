"""Somebody who finds everything on the site through its accessibility tree."""

import math
import re

from playwright.sync_api import expect

# More than any screen has controls.
MOST_TABS = 60
# A press that comes sooner than this after one in the same place is taken for a double tap.
DOUBLE_TAP_MS = 600
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Visitor:
    """Presses with a mouse, where the tree says that a control is."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.last_place = None
        # File dialogs are caught only some time after the first listener is added.
        self.page.on("filechooser", lambda _: None)
        self.page.goto(url)
        expect(self.page.locator("#loading")).to_have_count(0)
        expect(self.page.get_by_role("heading").first).to_be_attached()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, name):
        button = self.button(name)
        expect(button).to_be_enabled()
        self.reach(button)

    def reach(self, button):
        self.page.mouse.click(*self.aim(button))

    def aim(self, button):
        place = self.middle(button)
        if self.last_place and math.dist(place, self.last_place) < 30:
            self.page.evaluate(TWO_FRAMES)
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self.last_place = place
        return place

    def middle(self, button):
        # A dialog settles over its first frames.
        button.element_handle().wait_for_element_state("stable")
        expect(button).to_be_in_viewport(ratio=0.95)
        box = button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def column(self, number):
        return self.button(re.compile(f"^Column {chr(ord('a') + number - 1)}:"))

    def drop(self, number):
        self.reach(self.column(number))

    def start_against(self, level):
        self.press("New game")
        self.press(re.compile(f"^Level {level}:"))
        self.press("Start")
        self.finds(f"Opponent: Level {level}.")

    def open_menu_at(self, name):
        self.press("Menu")
        self.press(name)

    def key(self, name):
        self.page.keyboard.press(name)

    def hears(self, text):
        """What a screen reader says unasked."""
        expect(self.page.locator("#status")).to_contain_text(text)

    def finds(self, text):
        part = self.page.locator("#mirror").get_by_text(text).first
        expect(part).to_be_attached()
        return part

    def rows(self):
        """The games that Progress lists."""
        return self.page.get_by_role("button", name=re.compile("^Open: "))

    def is_at(self, moves):
        expect(self.page).to_have_url(re.compile(rf"/\?pos={moves}$"))

    def moves(self):
        return self.page.url.partition("pos=")[2]

    def lose_a_game(self):
        """Plays the leftmost column against the computer, to the end."""
        while "Your move" in self.page.text_content("#status"):
            moves = self.moves()
            column = next(number for number in range(1, 8) if moves.count(str(number)) < 6)
            self.drop(column)
            expect(self.page).to_have_url(re.compile(rf"pos={moves}{column}"))
            self.hears(re.compile("Your move|win|Draw"))

    def follow_hints(self):
        """Solves the exercise on show."""
        while not (status := self.page.text_content("#status")).count("Solved!"):
            if hinted := re.search(r"Hint: play ([a-g])", status):
                self.drop(ord(hinted[1]) - ord("a") + 1)
            else:
                self.press("Hint")
            expect(self.page.locator("#status")).not_to_have_text(status)


class Finger(Visitor):
    def reach(self, button):
        self.page.touchscreen.tap(*self.aim(button))

    def sees(self, text):
        """Requires `text` to be whole on the screen, and not under the bar of actions."""
        box = self.finds(text).bounding_box()
        floor = self.page.evaluate(TOP_OF_ACTIONS)
        assert box["y"] >= 0 and box["y"] + box["height"] <= floor, (text, box, floor)


class Keyboard(Visitor):
    def reach(self, button):
        if not self.page.evaluate(
            "document.querySelector('#mirror').contains(document.activeElement)"
        ):
            self.key("Tab")
        for _ in range(MOST_TABS):
            key = button.evaluate(KEY_TOWARD)
            self.key(key)
            if key == "Enter":
                return
        raise AssertionError("Tab does not get there")


KEY_TOWARD = """(element) => {
  const focused = document.activeElement;
  if (element === focused) return "Enter";
  const isEarlier = focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING;
  const isInList = element.dataset.list && element.dataset.list === focused.dataset.list;
  if (isInList) return isEarlier ? "ArrowLeft" : "ArrowRight";
  return isEarlier ? "Shift+Tab" : "Tab";
}"""

# The bar of actions is drawn straight after the board's columns.
TOP_OF_ACTIONS = """() => {
  const buttons = [...document.querySelectorAll("#mirror button")];
  const first = buttons[buttons.findLastIndex((button) => button.matches(".column")) + 1];
  return first.getBoundingClientRect().top;
}"""
