"""mypy must see a system's mistakes, or the seam is typed in name only."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
MISTAKES = """
from dataclasses import replace
from fightcard.rulesets.facility.manifest import FACILITY
from fightcard_web.seam.manifest import Screens, rules_template
from fightcard_web.seam.view import View
from fightcard_web.shell.memory import Slot
from fightcard_web.systems.combo.fight.tracker import ComboTracker
from fightcard_web.systems.facility.builder import FacilityBuilder as Builder
from fightcard_web.systems.facility.by_post import Tags
from fightcard_web.systems.facility.tracker import FacilityTracker as Tracker
from fightcard_web.systems.facility.view import FacilityView

def draw(view: FacilityView, any_view: View) -> None:
    view.rules.enemies(view.state, 0)
    view.rules.enemiez(view.state, 0)  # wrong
    view.rules.enemies(view.state.nope, 0)  # wrong
    any_view.state.fighters  # wrong
    view.form.memory[Slot[int]()] = "three"  # wrong

page = rules_template("")
Screens(builder=Builder, tracker=Tracker(), rules_page=page, by_post=Tags())
Screens(builder=Builder, trackers=Tracker(), rules_page=page)  # wrong
Screens(builder=Builder, tracker=ComboTracker(), rules_page=page, by_post=Tags())  # wrong
replace(FACILITY, bench=42)  # wrong
"""


def test_mypy_rejects_a_systems_mistakes(tmp_path):
    (file := tmp_path / "mistakes.py").write_text(MISTAKES)
    command = [sys.executable, "-m", "mypy", "engine", "web", str(file)]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    rejected = {int(line) for line in re.findall(r"mistakes\.py:(\d+): error", found)}
    assert rejected == {n for n, line in enumerate(MISTAKES.split("\n"), 1) if "# wrong" in line}
