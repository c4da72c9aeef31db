"""A long, seeded run of everything that a person does, against a model of the spec that is a few lists."""

import copy
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.specs import in_order, numbered_rows, saved, spec_of

ACTIONS = 200
KINDS = {"type": 12, "rename": 8, "add": 6, "move": 6, "delete": 4, "undo": 5, "page": 3, "reload": 1, "restart": 1}


class Model:
    def __init__(self):
        self.variable = "answer"
        self.messages = [{"role": "user", "text": f"m{number}"} for number in range(3)]
        self.fields = [{"name": f"f{number}", "text": "d", "choices": ["a", "b"]} for number in range(2)]

    def content(self, message):
        return f"{{{{ {self.variable} }}}} {message['text']}"

    def spec(self):
        def field(one):
            parts = {"type": "string", "description": one["text"], "choices": one["choices"]}
            return {name: value for name, value in parts.items() if value}

        messages = [{"role": message["role"], "content": self.content(message)} for message in self.messages]
        return spec_of(messages, {one["name"]: field(one) for one in self.fields})


class Person:
    """Waits only as one must: for what is to be clicked or typed into to be on the screen."""

    def __init__(self, screen, app, dice):
        self.screen, self.app, self.dice = screen, app, dice
        self.model, self.steps, self.last_typed_in, self.words = Model(), [], None, 0

    def word(self):
        self.words += 1
        return f"w{self.words}"

    def step(self, typing_in=None):
        self.steps.append(copy.deepcopy(self.model))
        self.last_typed_in = typing_in

    def open(self, tab):
        """And sees that it shows what the model holds."""
        page, model = self.screen.page, self.model
        page.get_by_role("tab", name=tab, exact=True).click()
        if tab == "Inputs":
            expect(self.screen.field("Variable")).to_have_value(model.variable)
            return
        if tab == "Messages":
            shown = ".jw-layers textarea", [model.content(message) for message in model.messages]
        else:
            names = [name for one in model.fields for name in (one["name"], *one["choices"])]
            shown = "input[placeholder=Name], [class*=st-key-choice-] input", names
        page.wait_for_function(
            "([boxes, texts]) => JSON.stringify([...document.querySelectorAll(boxes)].map(box => box.value))"
            " === JSON.stringify(texts)",
            arg=list(shown),
        )

    def pick(self):
        """A list of the model's, the noun on its buttons, and where those are."""
        model, page = self.model, self.screen.page
        kind = self.dice.choice(["message", "field", "choice"])
        self.open("Messages" if kind == "message" else "Outputs")
        if kind != "choice":
            return model.messages if kind == "message" else model.fields, kind, page
        index = self.dice.randrange(len(model.fields))
        return model.fields[index]["choices"], kind, page.locator("[class*=st-key-card-]").nth(index)

    def type(self):
        items, kind, _ = self.pick()
        index = self.dice.randrange(len(items or [0]))
        # Whether more typing in one box is a step of its own depends on the clock, which the model doesn't have.
        if kind == "choice" or items[index] is self.last_typed_in:
            return False
        self.step(items[index])
        items[index]["text"] += (text := f" {self.word()}")
        label, nth = (f"Message {index + 1}", 0) if kind == "message" else ("Description", index)
        self.screen.type_at_end(label, text, nth)
        return True

    def rename(self):
        items, kind, within = self.pick()
        if not items:
            return False
        index, name = self.dice.randrange(len(items)), self.word()
        if kind == "message":
            self.open("Inputs")
        self.step()
        if kind == "message":
            self.model.variable, box = name, self.screen.field("Variable")
        elif kind == "field":
            items[index]["name"], box = name, self.screen.field("Name").nth(index)
        else:
            items[index], box = name, self.screen.field(f"Choice {index + 1}", within)
        box.select_text()
        self.screen.type(name + self.dice.choice(["\n", "\t", ""]))
        return True

    def add(self):
        items, kind, within = self.pick()
        if len(items) >= 4:
            return False
        self.step()
        if kind == "choice":
            items.append(self.word())
            self.screen.field("Add a choice", within).press_sequentially(items[-1] + "\n")
            return True
        self.screen.button(f"Add {kind}").click()
        box = (
            self.screen.field(f"Message {len(items) + 1}")
            if kind == "message"
            else self.screen.field("Name").nth(len(items))
        )
        expect(box).to_be_focused()
        self.steps.append(None)  # adding and typing are two steps, and the model has no state for between them
        if kind == "message":
            items.append({"role": "user", "text": self.word()})
            self.last_typed_in = items[-1]
            self.screen.page.keyboard.type(self.model.content(items[-1]))
        else:
            items.append({"name": self.word(), "text": "", "choices": []})
            self.screen.page.keyboard.type(items[-1]["name"] + "\n")
        return True

    def move(self):
        items, kind, within = self.pick()
        if len(items) < 2:
            return False
        self.step()
        index = self.dice.randrange(len(items) - 1)
        items.insert(index + 1, items.pop(index))
        direction, nth = self.dice.choice([("down", index), ("up", index + 1)])
        self.screen.button(f"Move {kind} {direction}", within).nth(nth).click()
        return True

    def delete(self):
        items, kind, within = self.pick()
        if len(items) < 2:
            return False
        self.step()
        del items[index := self.dice.randrange(len(items))]
        self.screen.button(f"Remove {kind}", within).nth(index).click()
        return True

    def undo(self):
        if not self.steps:
            return False
        while True:
            self.screen.click("Undo")
            if earlier := self.steps.pop():
                self.model, self.last_typed_in = earlier, None
                return True

    def page(self):
        for page in (self.dice.choice(["Rows", "Results", "Label", "Export"]), "Edit"):
            self.screen.go(page)
        return True

    def reload(self):
        self.screen.page.reload()
        self.screen.ready()
        return True

    def restart(self):
        self.app.restart()
        return True


@pytest.mark.own_app
def test_the_saved_spec_is_what_the_actions_should_give(screen_with, workspace, app):
    dice = random.Random(0)
    person, done = Person(screen_with(Model().spec(), numbered_rows(3)), app, dice), Counter()
    while done.total() < ACTIONS:
        (kind,) = dice.choices(list(KINDS), list(KINDS.values()))
        done[kind] += getattr(person, kind)()
    person.screen.save()
    assert in_order(saved(workspace)) == in_order(person.model.spec())
    assert min(done[kind] for kind in KINDS) >= 2
