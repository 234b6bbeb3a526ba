"""`pyharness verify` turns red for each thing that it vouches for."""

import json
import shutil

import pytest
from conftest import ROOT, pyharness, write

from pyharness.lean.audit import Audit
from pyharness.lean.packages import OVERRIDES, write_overrides
from pyharness.report.record import FORMULAS, RECORD, recorded_statuses, source_digest, write_record

KEPT = "XuMannorRobust/Challenge.lean"


@pytest.fixture(scope="module")
def small(checkout, tmp_path_factory):
    """A checkout cut down to one Challenge, which uses the packages of this one."""
    root = tmp_path_factory.mktemp("small")
    for name in ("lean-toolchain", "lake-manifest.json", KEPT):
        (root / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, root / name)
    lakefile = (ROOT / "lakefile.lean").read_text().split("@[default_target]")[0]
    write(root, {"lakefile.lean": lakefile + "lean_lib XuMannorRobust\n"})
    write_overrides(checkout.packages, root / OVERRIDES)
    assert pyharness("export", root).returncode == 0
    return root


def verify(root):
    done = pyharness("verify", root, "--json")
    report = json.loads(done.stdout)
    assert done.returncode == (not report["passed"])
    return report


def test_open_targets_pass_and_only_an_unchanged_checkout_is_remembered(small):
    write(small, {str(RECORD): '{"targets": {"XuMannorRobust.Challenge.Theorem1": "proved"}}'})
    first, second = verify(small), verify(small)
    assert (first["passed"], first["unchanged"], second["unchanged"]) == (True, False, True)
    assert set(recorded_statuses(small).values()) == {"open"}
    assert "0 of 13 proved, 13 open" in pyharness("verify", small).stdout

    planted = """
        module
        public import XuMannorRobust.Challenge
        /-! A proof. -/
        set_option warn.sorry false
        macro "obviously" : tactic => `(tactic| sorry)
        public theorem exists_lasso : XuMannorRobust.Challenge.LassoExists := by obviously
    """
    write(small, {"XuMannorRobust/Planted.lean": planted})
    report = verify(small)
    assert not report["passed"]
    assert report["audit"]["findings"][0]["chain"] == ["exists_lasso", "sorryAx"]
    assert pyharness("record", small).returncode == 1
    (small / "XuMannorRobust/Planted.lean").unlink()
    assert pyharness("record", small).returncode == 0


def test_stale_formulas_linters_and_unknown_names_are_each_reported(small):
    formulas = (small / FORMULAS).read_text()
    untidy = f"""
        module
        public import XuMannorRobust.Challenge
        /-! Untidy. -/
        public def undocumented : Nat := 1 -- {"long " * 20}
    """
    added = {
        "XuMannorRobust/Untidy.lean": untidy,
        "docs/map.md": "| Result | Lean | Departure |\n|-|-|-|\n| A | `Absent` | |\n| B | | |",
    }
    write(small, {**added, str(FORMULAS): formulas.replace('["num",2]', '["num",3]', 1)})
    problems = "\n".join(verify(small)["problems"])
    for name in added:
        (small / name).unlink()
    (small / FORMULAS).write_text(formulas)
    for expected in (
        "is stale for",
        "100 character",
        "docBlame",
        "cites Absent",
        "no Lean name for B",
    ):
        assert expected in problems


def test_the_record_covers_every_source_and_pin(tmp_path):
    sources = {"A/B.lean": "", "lean-toolchain": "", "lakefile.lean": "", str(FORMULAS): ""}
    write(tmp_path, sources)
    write_record(tmp_path, source_digest(tmp_path), Audit())
    assert recorded_statuses(tmp_path) == {}
    for name in [*sources, "A/New.lean"]:
        write(tmp_path, {**sources, name: "-- edited"})
        with pytest.raises(ValueError, match="does not cover"):
            recorded_statuses(tmp_path)
