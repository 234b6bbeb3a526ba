"""The ways in which a "no sorry" verdict goes wrong, each as a project that Lean compiles."""

import pytest
from conftest import audit, pyharness, write

UNCHECKED = """
    import Lean
    import Toy.Challenge
    open Lean
    set_option debug.skipKernelTC true in
    run_meta
      addDecl <| .thmDecl
        { name := `forged, levelParams := [], type := mkConst `Claim, value := mkNatLit 0 }
"""


def by_declaration(report):
    return {finding["declaration"]: finding for finding in report["findings"]}


def test_hidden_sorries_and_axioms_are_found_with_their_place_and_chain(toy):
    root = toy(
        {
            "Toy.lean": """
                set_option warn.sorry false
                macro "obviously" : tactic => `(tactic| sorry)
                theorem byMacro : 1 = 2 := by obviously
                theorem byAdmit : 1 = 2 := by admit
                theorem byStop : 1 = 2 := by stop rfl
                theorem middle : 2 = 1 := byMacro.symm
                theorem far : 1 = 2 := middle.symm
                axiom cheat : False
                theorem byAxiom : 1 = 2 := cheat.elim
                theorem byNative : 10 * 10 = 100 := by native_decide
                private theorem hidden : False := sorry
                instance anInstance : Inhabited Empty := sorry
                def aDefinition : Nat := sorry
                opaque anOpaque : Nat := sorry
                theorem Nat.foreign : False := sorry
                inductive Box | good | bad (h : (sorry : Prop))
                def usesBox : Box := .good
                theorem honest : 1 = 1 := rfl
            """,
            "Toy/Orphan.lean": "module\ntheorem orphan : False := sorry\n",
        }
    )
    code, report = audit(root)
    found = by_declaration(report)
    assert code == 1
    assert not report["sound"]
    lines = {"byMacro": 3, "byAdmit": 4, "byStop": 5, "far": 7, "cheat": 8, "byAxiom": 9}
    lines |= {"byNative": 10, "hidden": 11, "anInstance": 12, "aDefinition": 13, "anOpaque": 14}
    lines |= {"Nat.foreign": 15, "usesBox": 17}
    for name, line in lines.items():
        assert (found[name]["file"], found[name]["line"]) == ("Toy.lean", line)
    assert found["far"]["chain"] == ["far", "middle", "byMacro", "sorryAx"]
    assert found["byAxiom"]["chain"] == ["byAxiom", "cheat"]
    assert (found["orphan"]["file"], found["orphan"]["line"]) == ("Toy/Orphan.lean", 2)
    assert "honest" not in found
    assert "far → middle → byMacro → sorryAx" in pyharness("audit", root).stdout


def test_the_word_sorry_is_harmless_and_a_stale_build_is_not_trusted(toy):
    source = """
        -- sorry
        def sorry_text := "sorry"
        theorem not_sorry (p : Prop) : p ∨ ¬p := Classical.em p
    """
    root = toy({"Toy.lean": source, "scripts/Draft.lean": "theorem draft : False := sorry"})
    code, report = audit(root)
    assert (code, report["findings"]) == (0, [])
    assert report["not_audited"] == ["scripts/Draft.lean"]
    write(root, {"Toy.lean": source.replace("Classical.em p", "sorry")})
    assert list(by_declaration(audit(root)[1])) == ["not_sorry"]


def test_the_kernel_rejects_an_unchecked_proof_of_a_target(toy):
    root = toy(
        {
            "Toy/Challenge.lean": "def Claim : Prop := 1 = 2",
            "Toy.lean": UNCHECKED,
        }
    )
    code, report = audit(root)
    assert code == 1
    assert [(f["kind"], f["declaration"], f["file"]) for f in report["findings"]] == [
        ("kernel", "forged", "Toy.lean")
    ]
    assert [target["status"] for target in report["targets"]] == ["open"]


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"Toy.lean": "-- nothing"}, "empty"),
        ({}, "empty"),
        ({"Toy.lean": "theorem wrong : 1 = 2 := rfl"}, "build"),
        ({"Toy.lean": "import Toy.Missing"}, "build"),
        ({"lakefile.lean": "not a lakefile"}, "build"),
        ({"lakefile.toml": "name = "}, "build"),
    ],
)
def test_a_project_that_shows_nothing_is_not_sound(toy, files, kind):
    code, report = audit(toy(files))
    assert (code, [finding["kind"] for finding in report["findings"]]) == (1, [kind])


def test_a_target_needs_exactly_its_type_at_every_universe(toy):
    root = toy(
        {
            "Toy/Challenge.lean": """
                universe u v
                def General : Prop := ∀ (α : Type u) (x : α), x = x
                def OneUniverse : Prop := ∀ (α : Type u) (x : α), x = x
                def SameUniverses : Prop := ∀ (α : Type u) (_ : Type v) (x : α), x = x
                def Conditional : Prop := 1 = 2
                def Sorried : Prop := 1 = 1
                def Untrue : Prop := ∀ α : Type u, Nonempty α
                def NotClosed (n : Nat) : Prop := n = n
            """,
            "Toy.lean": """
                import Toy.Challenge
                universe u
                theorem general : General.{u} := fun _ _ ↦ Classical.choice ⟨rfl⟩
                theorem oneUniverse : OneUniverse.{0} := fun _ _ ↦ rfl
                theorem sameUniverses : SameUniverses.{u, u} := fun _ _ _ ↦ rfl
                theorem conditional (h : False) : Conditional := h.elim
                theorem sorried : Sorried := sorry
                theorem untrue : ¬Untrue.{0} := fun h ↦ (h Empty).elim Empty.elim
            """,
        }
    )
    targets = {t["name"]: (t["status"], t["axioms"]) for t in audit(root)[1]["targets"]}
    assert targets == {
        "General": ("proved", ["Classical.choice"]),
        "Untrue": ("refuted", []),
        **dict.fromkeys(["OneUniverse", "SameUniverses", "Conditional", "Sorried"], ("open", [])),
    }


def test_source_directories_globs_executables_and_clashing_names(toy):
    root = toy(
        {
            "lakefile.lean": """
                import Lake
                open Lake DSL
                package toy
                lean_lib Toy where
                  srcDir := "src"
                lean_lib Narrow where
                  globs := #[.one `Narrow.In]
                lean_exe tool where
                  root := `Tool
            """,
            "src/Toy/A.lean": "def main : IO Unit := pure ()\ntheorem twice : 1 = 1 := rfl",
            "src/Toy/odd name.lean": "theorem twice : 1 = 1 := sorry",
            "Narrow/In.lean": "def inside := 1",
            "Narrow/Out.lean": "theorem outside : False := sorry",
            "Tool.lean": "def main : IO UInt32 := sorry",
        }
    )
    code, report = audit(root)
    assert code == 1
    assert {(f["kind"], f["file"]) for f in report["findings"]} == {
        ("axiom", "src/Toy/odd name.lean"),
        ("axiom", "Tool.lean"),
        ("unbuilt", "Narrow/Out.lean"),
    }


def test_a_chain_is_followed_into_a_dependency(toy):
    root = toy(
        {
            "lakefile.toml": """
                name = "toy"
                [[require]]
                name = "dep"
                path = "dep"
                [[lean_lib]]
                name = "Toy"
            """,
            "dep/lakefile.toml": 'name = "dep"\n[[lean_lib]]\nname = "Dep"',
            "dep/Dep.lean": """
                module
                theorem deep : False := sorry
                public theorem shallow : False := deep
            """,
            "Toy.lean": "import Dep\ntheorem ours : False := shallow",
        }
    )
    [finding] = audit(root)[1]["findings"]
    assert finding["chain"] == ["ours", "shallow", "deep", "sorryAx"]
