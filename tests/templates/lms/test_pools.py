import pytest

import riskdrill


@pytest.mark.parametrize("form", ["moodle-backup", "moodle", "gift", "canvas", "blackboard"])
def test_a_large_class_sorted_through_a_temporary_file_gives_the_same_export(
    tmp_path, monkeypatch, form
):
    problems = ["two-discrete", "many-normal"]
    made = riskdrill.generate(tmp_path, students=3, problems=problems, seed=1, formats=form)
    (path,) = made.written[form].paths
    from_memory = path.read_bytes()
    monkeypatch.setattr("templates.lms.pools._MAX_VARIANTS_IN_MEMORY", 0)
    riskdrill.export(tmp_path, form)
    assert path.read_bytes() == from_memory
