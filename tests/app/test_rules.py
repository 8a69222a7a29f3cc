"""The app's four rules, held over seeded random sequences of what a user can do. No browser."""

import json
import random
import re
from html import unescape
from urllib.parse import parse_qs

import pytest
from app_actions import FORMULA, GRADED_PILOT, MARKUP, PILOT, PILOTS_WITH, controls_in
from planner.app.state.draft import QUESTIONS
from planner.app.state.link_reading import read_link
from planner.app.state.links import query_of
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING, PRESETS
from planner.app.state.saved_plans import open_plan
from planner.app.state.schemes import BOUNDS, SCHEMES
from planner.app.state.snapshot import Snapshot
from planner.app.views.plan_edits import edited
from planner.app.views.plan_form import sections_of
from planner.app.views.table_form import TableForm
from planner.app.views.verdict import details_of, headline_of
from planner.app.widgets.controls import Edit, to_json

import planner
from planner._catalog import FUNCTION_NAMES, INPUTS
from planner._planning.curves import cost_lines, curve_of, noise_of, power_map
from planner._planning.plan_file import text_of
from planner._proposal.exporting import as_text
from planner._wording.names import LABELS

STEPS = 36
LOOKS = {
    "question": QUESTIONS,
    "scores": ["graded", "pass-fail"],
    "goal": INPUTS["goal"].choices,
    "paired": ["true", "false"],
    "scheme": ["", *SCHEMES],
    "bound": ["", *BOUNDS],
}
NAMES = [MARKUP, FORMULA, 'a, "b": c', "légal; 5%", ""]  # of strata
CODE = re.compile(r"[a-z]_[a-z]|--[a-z]|\w=\w|\b(True|False|None)\b")


class User:
    """Acts through the form's own controls, and keeps an account of its own of what it has entered."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.snapshot = Snapshot(OPENING)
        self.open_example(list(PRESETS.values())[seed % len(PRESETS)])

    @property
    def draft(self):
        return self.snapshot.draft

    def go(self, draft):
        self.snapshot, self.outcome = self.snapshot._replace(draft=draft), outcome_of(draft)
        self.controls = controls_in(sections_of(self.outcome))

    def act(self):
        actions = [self.enter] * 8 + [self.look] * 4 + [self.tick] * 2 + [self.build_table] * 2
        self.random.choice([*actions, self.pilot, self.open_example, self.save_and_open])()

    def any_edit(self, control):
        if control.kind == "choice":
            return Edit(control.name, self.random.choice(control.options)[0])
        if control.kind == "flag":
            return Edit(control.name, self.random.choice(["true", "false"]))
        if control.name.endswith("-name"):
            return Edit(control.name, self.random.choice(NAMES))
        low, high = control.low or -1e9, control.high or 2000
        if (stops := [stop for stop in control.stops if low <= stop <= high]) and self.random.random() < 0.9:
            return Edit(control.name, value=self.random.choice(stops))
        return Edit(control.name, self.random.choice(["3", "20", "20", "40", "", "some"]))

    def note(self, edit):
        if edit.value is not None:
            self.typed.add((edit.name, round(edit.value, 9)))
        elif edit.text.isdigit():
            is_share = edit.name in self.controls and self.controls[edit.name].unit in ("%", "points")
            self.typed.add((edit.name.split("-")[-1], round(int(edit.text) / (100 if is_share else 1), 9)))

    def enter(self):
        controls = [
            each for each in self.controls.values() if each.name not in LOOKS and each.kind != "heading"
        ]
        urgent = [each for each in controls if each.wanted or each.error]
        sizes = [each for each in controls if INPUTS[each.name.split("-")[0]].role in ("size", "aim")]
        edit = self.any_edit(self.random.choice(urgent or controls + sizes * 3))
        slot, before = self.draft.slot(edit.name.split("-")[0]), self.draft.entries
        self.note(edit)
        self.go(edited(self.draft, edit))
        assert {**self.draft.entries, slot: None} == {**before, slot: None}, "another entry changed"

    def tick(self):
        if controls := [each for each in self.controls.values() if each.waiver and each.value is not None]:
            control = self.random.choice(controls)
            edit, before = (
                Edit(control.name, value=control.value, waive=not control.waived),
                self.draft.entries,
            )
            self.note(edit)
            self.go(edited(self.draft, edit))
            assert before.items() <= self.draft.entries.items() or control.waived, "a tick lost an entry"

    def look(self):
        control = self.random.choice([self.controls[name] for name in LOOKS if name in self.controls])
        if not control.disabled:
            self.go(edited(self.draft, self.any_edit(control)))

    def build_table(self):
        if self.outcome.answer or self.outcome.ceiling:
            form = TableForm(self.snapshot.table, self.outcome)
            edit = self.any_edit(self.random.choice(list(controls_in(form.sections()).values())))
            self.snapshot = self.snapshot._replace(view="table", table=form.edited(edit))

    def pilot(self):
        without = self.draft.with_pilot(None)
        chosen = self.random.choice([PILOT, GRADED_PILOT, *PILOTS_WITH.values(), None, None])
        self.go(self.draft.with_pilot(chosen, ("A warning, & more.",) * bool(chosen)))
        assert self.draft.with_pilot(None).with_question(without.question) == without

    def open_example(self, example=None):
        self.go(example or self.random.choice(list(PRESETS.values())))
        self.typed = set()  # each an input's name and the number in its box
        self.example = self.draft.given
        # The strata are one entry, so changing a box makes the other boxes on show the user's too.
        self.typed |= {("weight", weight) for weight in self.example.get("strata", {}).values()}

    def save_and_open(self):
        if plan := self.outcome.answer:
            opened, _ = open_plan(text_of(plan).encode(), "plan.toml")
            assert outcome_of(opened).answer == plan


def looking_changes_nothing(user):
    start = draft = user.draft
    chance = random.Random(user.random.random())
    for _ in range(6):
        name = chance.choice(list(LOOKS))
        # Over a pilot, pairing is an entry like any other.
        if name != "paired" or "pilot" not in start.entries:
            draft = edited(draft, Edit(name, chance.choice(list(LOOKS[name]))))
    draft = draft.with_question("power").with_scores(start.graded_chosen)
    draft = draft.with_scheme(start.scheme_chosen).with_bound(start.bound_chosen)
    for name in ("goal", "paired")[: 1 + ("pilot" not in start.entries)]:
        draft = edited(draft, Edit(name, str(start.entries.get(name, INPUTS[name].default)).lower()))
    assert draft.with_question(start.question) == start


def only_what_was_entered_is_given(user):
    draft, controls = user.draft, user.controls
    assert draft.given.keys() - {"pilot"} <= controls.keys(), "a hidden input shapes the answer"
    for name, value in draft.given.items():
        if controls.get(name) and controls[name].source == "example":
            assert value == user.example[name]
            assert "Example values" in headline_of(user.outcome)
        elif INPUTS[name].numeric:
            assert (name, round(value, 9)) in user.typed
        elif name == "strata":
            cells = (own if isinstance(own, dict) else {"weight": own} for own in value.values())
            assert {(key, round(cell, 9)) for own in cells for key, cell in own.items()} <= user.typed
    if user.outcome.answer:
        function = "items_for_precision" if draft.question == "precision" else FUNCTION_NAMES[draft.question]
        assert user.outcome.answer == getattr(planner, function)(**draft.given)
    assert ("A warning" in headline_of(user.outcome)) == (draft.pilot is not None)


def nothing_is_lost_on_reload(user):
    assert read_link(parse_qs(query_of(user.snapshot), keep_blank_values=True)) == (user.snapshot, [])


def has_code(words):
    return CODE.search(" ".join(words.split()).replace(MARKUP, ""))


def it_speaks_the_apps_language(user):
    html = headline_of(user.outcome) + details_of(user.outcome)
    assert MARKUP not in html
    words = unescape(re.sub("<[^>]*>", " ", html))
    assert not has_code(words), words
    assert "planner failed" not in words
    json.loads(to_json(sections_of(user.outcome), 0), parse_constant=pytest.fail)


def every_view_can_be_drawn(user):
    outcome = user.outcome
    if outcome.answer or outcome.ceiling:
        assert curve_of(outcome.centre, is_ceiling=outcome.answer is None).x.size
        try:
            words = as_text(TableForm(user.snapshot.table, outcome).table(), LABELS)
        except planner.InputError as error:
            words = error.finding.text(LABELS)
        assert not has_code(words), words
    if isinstance(plan := outcome.answer, planner.Plan) and plan.items < 5000:
        assert noise_of(plan).sources
        assert power_map(plan, count=6).items.size > 1
        assert cost_lines(plan) or not plan.cost


@pytest.mark.parametrize("seed", range(len(PRESETS)))
def test_the_rules_hold_after_every_action(seed):
    user = User(seed)
    for step in range(1, STEPS + 1):
        user.act()
        looking_changes_nothing(user)
        only_what_was_entered_is_given(user)
        nothing_is_lost_on_reload(user)
        it_speaks_the_apps_language(user)
        if step % 12 == 0:
            every_view_can_be_drawn(user)
