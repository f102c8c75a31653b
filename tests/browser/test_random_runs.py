"""Long random runs of what a careless visitor does, checked against a model of it after each step."""

import random
from dataclasses import dataclass, replace

import pytest
from playwright.sync_api import TimeoutError as PageTimeout

from memories.phrases import say
from tests.browser.conftest import TIMEOUT
from tests.server import Server

STEPS = 110
CARD = "5555555555554444"
# The stage folds turns and hides later ones, so the full list is read from the page's own state.
SHOWN = """() => ({
    said: window.pageState?.turns?.map(turn => turn.user),
    current: document.querySelector('#current .user')?.textContent ?? '',
    lanes: [...document.querySelectorAll('.lane')].map(node => node.dataset.spec),
    facts: [...document.querySelectorAll('.band:first-child button.fact span')].map(node => node.textContent),
    masks: /masked|遮/.test(document.querySelector('.about')?.textContent),
    turn: Number(document.querySelector('#timeline')?.value),
    draft: document.querySelector('#message')?.value,
    language: document.documentElement.lang,
    moves: [...document.querySelectorAll('.composer [data-move]')].map(node => !node.disabled),
})"""
MATCHES = f"""wanted => {{
    if (!window.pageState && document.querySelector('.stage'))
        import('/playground/state.js').then(module => window.pageState = module.state);
    return JSON.stringify(({SHOWN})()) === JSON.stringify(wanted);
}}"""


@dataclass(frozen=True)
class Chat:
    said: tuple = ()
    lanes: tuple = ("buffer", "window:k=2")
    facts: tuple = ()
    budget: bool = False
    masks: bool = False
    number: int = 0  # which chat it is


class Visitor:
    """Does each thing on the page, and the same to a plain model."""

    def __init__(self, page, server, chance):
        self.page, self.server, self.chance = page, server, chance
        self.chat, self.past, self.future = Chat(), [], []
        self.language, self.draft, self.turn, self.count = "en", "", None, 0

    def check(self, page=None, **differences):
        chat = self.chat
        limit = ",max_tokens=100" * chat.budget
        wanted = {
            "said": list(chat.said),
            "current": chat.said[(self.turn or 0) - 1] if chat.said else "",
            "lanes": [lane + limit * (lane != "buffer") for lane in chat.lanes],
            "facts": list(chat.facts),
            "masks": chat.masks,
            "turn": max(self.turn or len(chat.said), 1),
            "draft": self.draft,
            "language": self.language,
            "moves": [bool(self.past), bool(self.future)],
        } | differences
        page = page or self.page
        try:
            page.wait_for_function(MATCHES, arg=wanted, timeout=TIMEOUT)
        except PageTimeout:
            assert page.evaluate(SHOWN) == wanted, page.locator("#notices").inner_text()

    def words(self, english, **values):
        return say(english, **values).render(self.language)

    def press(self, english, scope=None, role="button", **values):
        name = self.words(english, **values)
        self.click((scope or self.page).get_by_role(role, name=name, exact=True))

    def choose(self, menu, item, **values):
        self.press(menu, **values)
        self.press(item, role="menuitem")

    def click(self, button):
        # The delay lets the page redraw between the two clicks, as it does under a real hand.
        button.click(click_count=self.chance.choice([1, 2]), delay=self.chance.choice([0, 60]))

    def show(self, chat):
        same = chat.number == self.chat.number
        self.chat, self.turn = chat, same and self.turn and min(self.turn, len(chat.said))

    def change(self, **changes):
        self.past, self.future = [*self.past, self.chat], []
        self.show(replace(self.chat, **changes))

    def text(self):
        """What is typed, and what is then kept of it."""
        self.count += 1
        text = f"My item {self.count} is blue" + self.chance.choice(["!", f", card {CARD}!"])
        return text, text.replace(CARD, "[card]") if self.chat.masks else text

    def send(self):
        if len(self.chat.said) < 45:
            typed, kept = self.text()
            self.page.fill("#message", typed)
            self.press("Send")
            self.draft, self.turn = "", None
            self.change(said=(*self.chat.said, kept))

    def type_half_a_message(self):
        self.draft = f"half typed {self.count}"
        self.page.fill("#message", self.draft)

    def edit_or_delete(self):
        if said := list(self.chat.said):
            at = self.chance.randrange(len(said))
            self.choose("More", "The whole conversation")
            self.press("Edit turn {turn}", turn=at + 1)
            dialog = self.page.locator("dialog")
            if self.chance.random() < 0.5:
                typed, said[at] = self.text()
                dialog.locator("textarea").first.fill(typed)
                self.press("Save", dialog)
            else:
                del said[at]
                self.press("Delete this turn", dialog)
            self.change(said=tuple(said))

    def track(self):
        if self.chat.said:
            self.count += 1
            self.press("Track a fact")
            dialog = self.page.locator("dialog")
            dialog.locator("input").first.fill(f"Colour {self.count}?")
            dialog.locator("textarea").first.fill("blue")
            self.press("Save", dialog)
            self.change(facts=(*self.chat.facts, f"Colour {self.count}?"))

    def change_lanes(self):
        lanes = list(self.chat.lanes)
        at = self.chance.randrange(len(lanes))
        if len(lanes) < 2 or (len(lanes) < 5 and self.chance.random() < 0.4):
            self.click(self.page.locator("#add-lane"))
            self.click(self.page.locator('dialog [data-name="window"]'))
            lanes.append("window:k=3")
        elif lanes[at] == "buffer" or self.chance.random() < 0.3:
            self.choose("Menu of lane {number}", "Remove", number=at + 1)
            del lanes[at]
        else:
            self.count += 1
            self.choose("Menu of lane {number}", "Settings", number=at + 1)
            dialog = self.page.locator("dialog")
            if lanes[at].startswith("window"):
                dialog.locator("input").first.fill(str(self.count + 3))
                lanes[at] = f"window:k={self.count + 3}"
            self.press("Apply", dialog)
        if tuple(lanes) != self.chat.lanes:
            self.change(lanes=tuple(lanes))

    def switch_the_budget(self):
        self.choose("More", "Same budget for every lane")
        self.page.fill("dialog input", "" if self.chat.budget else "100")
        self.press("Apply")
        self.change(budget=not self.chat.budget)

    def switch_masking(self):
        self.choose("More", "System prompt, notes and masking")
        self.page.locator("dialog input[type=checkbox]").last.click()
        self.press("Apply")
        if self.chat.masks:
            self.change(masks=False)
        else:
            self.press("Mask for good")
            self.change(
                masks=True, said=tuple(each.replace(CARD, "[card]") for each in self.chat.said)
            )
            self.past = []

    def new_chat(self):
        self.press("New chat")
        self.turn = None
        if self.chat.said or self.chat.facts:
            self.count += 1
            self.change(said=(), facts=(), number=self.count)
            while len({step.number for step in self.past}) > 5:  # undo goes back five chats
                del self.past[0]

    def undo(self):
        if self.past:
            self.press("Undo")
            earlier = self.past.pop()
            masks_again = (
                earlier.masks and not self.chat.masks and earlier.number == self.chat.number
            )
            self.future = [] if masks_again else [*self.future, self.chat]
            self.show(earlier)

    def redo(self):
        if self.future:
            self.press("Redo")
            self.past.append(self.chat)
            self.show(self.future.pop())

    def go_back_a_turn(self):
        if (turn := self.turn or len(self.chat.said)) > 1:
            self.page.press("#timeline", "ArrowLeft")
            self.turn = turn - 1

    def reload(self):
        self.page.reload()

    def switch_language(self):
        self.language = "zh" if self.language == "en" else "en"
        self.press({"zh": "中文", "en": "English"}[self.language])

    def write_in_a_second_tab(self):
        """It opens the same saved chat and adds a turn, which this tab takes up."""
        if not self.chat.said:
            return
        self.send()  # so that this chat is the newest in the list
        self.check()
        other = self.page.context.new_page()
        other.goto(f"{self.server.url}?blank=1&lane=none&lang={self.language}")
        other.click("#scenario")
        self.press("Saved conversations", other, role="menuitem")
        other.locator("dialog .saved .link").first.click()
        self.check(other, draft="", moves=[True, False])
        typed, kept = self.text()
        other.fill("#message", typed)
        other.press("#message", "Enter")
        self.chat = replace(self.chat, said=(*self.chat.said, kept))
        self.check(other, draft="", moves=[True, False])
        other.close()
        self.page.reload()
        # An undo of this chat would wipe out the other tab's turn, so only earlier chats' steps stay.
        self.past = [step for step in self.past if step.number != self.chat.number]

    def restart_the_server(self):
        self.server.__exit__()
        self.server.__enter__()
        self.past, self.future = [], []
        if self.chance.random() < 0.5 or len(self.chat.said) >= 45:
            self.page.reload()
        else:
            self.send()


OFTEN = ["send"] * 5 + ["undo"] * 4 + ["redo", "change_lanes", "edit_or_delete", "reload"] * 2
OFTEN += ["track", "switch_the_budget", "switch_language", "go_back_a_turn", "type_half_a_message"]
SELDOM = ["restart_the_server", "write_in_a_second_tab", "switch_masking", "new_chat"] * 2


@pytest.mark.parametrize("seed", range(2))
def test_the_page_always_equals_a_model_of_what_the_visitor_did(visit, tmp_path, seed):
    chance = random.Random(seed)
    steps = chance.choices(OFTEN, k=STEPS) + SELDOM + ["new_chat", "switch_masking"]
    chance.shuffle(steps)
    with Server(tmp_path) as server:
        page = visit(server.url + "?blank=1&lane=buffer&lane=window:k=2")
        visitor = Visitor(page, server, chance)
        visitor.check()
        for step in steps:
            print(step)  # shown on a failure
            getattr(visitor, step)()
            visitor.check()
