import pytest

from rangewise.engine import answers
from rangewise.engine.plan import Plan
from rangewise.engine.symmetry import find_symmetry


@pytest.fixture
def force(monkeypatch):
    """Makes the engine use one exact method, in several chunks, whatever the planner would choose."""

    def use(method):
        def plan(table, *_, **__):
            return Plan(method, seconds=0.003, symmetry=find_symmetry(table), deals=5000)

        monkeypatch.setattr(answers, "make_plan", plan)

    return use
