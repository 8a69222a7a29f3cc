"""The app's four rules, held over seeded random sequences of what a user can do. No browser."""

import json
import random
import re
from html import unescape
from urllib.parse import parse_qs

import pytest
from app_actions import GRADED_PILOT, PILOT, controls_in
from planner.app.state.draft import QUESTIONS
from planner.app.state.link_reading import read_link
from planner.app.state.links import query_of
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING, PRESETS
from planner.app.state.saved_plans import open_plan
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

STEPS = 30
LOOKS = ("question", "scores", "goal", "paired")
CODE = re.compile(r"[a-z]_[a-z]|--[a-z]|\w=\w|\b(True|False|None)\b")


class User:
    """Acts through the form's own controls, and keeps an account of its own of what it has entered."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.snapshot = Snapshot(OPENING)
        self.outcome = outcome_of(OPENING)
        self.typed = set()  # each an input's name and the number in its box
        self.example = OPENING.given

    @property
    def draft(self):
        return self.snapshot.draft

    @property
    def controls(self):
        return controls_in(sections_of(self.outcome))

    def go(self, draft):
        self.snapshot, self.outcome = self.snapshot._replace(draft=draft), outcome_of(draft)

    def act(self):
        actions = [self.enter] * 8 + [self.look] * 4 + [self.tick] * 2 + [self.build_table] * 2
        self.random.choice([*actions, self.pilot, self.open_example, self.save_and_open])()

    def any_edit(self, control):
        if control.kind == "choice":
            return Edit(control.name, self.random.choice(control.options)[0])
        if control.kind == "flag":
            return Edit(control.name, self.random.choice(["true", "false"]))
        low, high = control.low or -1e9, control.high or 2000
        if (stops := [stop for stop in control.stops if low <= stop <= high]) and self.random.random() < 0.9:
            return Edit(control.name, value=self.random.choice(stops))
        return Edit(control.name, self.random.choice(["3", "20", "20", "40", "", "some"]))

    def note(self, edit):
        if edit.value is not None:
            self.typed.add((edit.name, round(edit.value, 9)))
        elif edit.text.isdigit():
            is_share = edit.name in self.controls and self.controls[edit.name].unit in ("%", "points")
            self.typed.add((edit.name, round(int(edit.text) / (100 if is_share else 1), 9)))

    def enter(self):
        controls = [each for each in self.controls.values() if each.name not in LOOKS]
        urgent = [each for each in controls if each.wanted or each.error]
        sizes = [each for each in controls if INPUTS[each.name].role in ("size", "aim")]
        edit = self.any_edit(self.random.choice(urgent or controls + sizes * 3))
        slot, before = self.draft.slot(edit.name), self.draft.entries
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
        chosen = self.random.choice([PILOT, GRADED_PILOT, None])
        self.go(self.draft.with_pilot(chosen, ("A warning, & more.",) * bool(chosen)))
        assert self.draft.with_pilot(None).with_question(without.question) == without

    def open_example(self):
        self.go(self.random.choice(list(PRESETS.values())))
        self.typed, self.example = set(), self.draft.given

    def save_and_open(self):
        if plan := self.outcome.answer:
            opened, _ = open_plan(text_of(plan).encode(), "plan.toml")
            assert outcome_of(opened).answer == plan


def looking_changes_nothing(user):
    start = draft = user.draft
    chance = random.Random(user.random.random())
    for _ in range(6):
        name = chance.choice(LOOKS)
        options = {"question": QUESTIONS, "scores": ["graded", "pass-fail"], "paired": ["true", "false"]}
        if (
            name != "paired" or "pilot" not in start.entries
        ):  # over a pilot, pairing is an entry like any other
            draft = edited(draft, Edit(name, chance.choice(list(options.get(name, INPUTS["goal"].choices)))))
    draft = draft.with_question("power").with_scores(start.graded_chosen)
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
    if user.outcome.answer:
        function = "items_for_precision" if draft.question == "precision" else FUNCTION_NAMES[draft.question]
        assert user.outcome.answer == getattr(planner, function)(**draft.given)
    assert ("A warning" in headline_of(user.outcome)) == (draft.pilot is not None)


def nothing_is_lost_on_reload(user):
    assert read_link(parse_qs(query_of(user.snapshot), keep_blank_values=True)) == (user.snapshot, [])


def it_speaks_the_apps_language(user):
    words = unescape(re.sub("<[^>]*>", " ", headline_of(user.outcome) + details_of(user.outcome)))
    assert not CODE.search(words), words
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
        assert not CODE.search(words), words
    if isinstance(plan := outcome.answer, planner.Plan) and plan.items < 5000:
        assert noise_of(plan).sources
        assert power_map(plan, count=6).items.size > 1
        assert cost_lines(plan) or not plan.cost


@pytest.mark.parametrize("seed", range(20))
def test_the_rules_hold_after_every_action(seed):
    user = User(seed)
    for step in range(1, STEPS + 1):
        user.act()
        looking_changes_nothing(user)
        only_what_was_entered_is_given(user)
        nothing_is_lost_on_reload(user)
        it_speaks_the_apps_language(user)
        if step % 10 == 0:
            every_view_can_be_drawn(user)
