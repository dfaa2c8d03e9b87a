import pytest

import riskdrill


@pytest.mark.parametrize("form", ["moodle-backup", "moodle", "gift", "canvas", "blackboard"])
def test_a_class_that_waits_on_disk_gives_the_same_file(tmp_path, monkeypatch, form):
    problems = ["two-discrete", "many-normal"]
    made = riskdrill.generate(tmp_path, students=3, problems=problems, seed=1, formats=form)
    (path,) = made.written[form].paths
    from_memory = path.read_bytes()
    monkeypatch.setattr("templates.lms.pools._FEW_VARIANTS", 0)
    riskdrill.export(tmp_path, form)
    assert path.read_bytes() == from_memory
