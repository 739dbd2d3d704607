import json
from pathlib import Path

import pytest

from round_trip import outcome, sweep

AWKWARD = json.loads(Path(__file__).with_name("awkward_mazes.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["name"])
def test_mazes_that_are_easy_to_misread(case):
    allowed = {"right", "asked"} if case.get("may_ask") else {"right"}
    assert outcome(case["text"], case["moves"]) in allowed


def test_random_mazes_in_every_form_are_read_rightly_or_asked_about():
    for bordered, texts in sweep(seed=7, count=4000, largest=12).items():
        assert texts.get("wrong", []) + texts.get("refused", []) == []
        share = len(texts["right"]) / 2000
        assert share >= (0.99 if bordered else 0.95)
