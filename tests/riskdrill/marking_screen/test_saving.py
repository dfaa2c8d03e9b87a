"""What the screen's actions leave in the files, and what `grade` makes of that."""

import shutil

import pytest

from tests.grader.classroom import FULL, Room, held, kinds, scores
from tests.riskdrill.marking_screen.essays import ANN, BO, SLOTS, ZOE
from tests.riskdrill.marking_screen.tabs import Tab


def own_lines(folder, marker="ann"):
    text = (folder / "instructor" / "markers" / f"{marker}.txt").read_text("utf-8")
    return [line.partition("] ")[2] or line for line in text.splitlines() if line[:1] != "#"]


def copy_of(room):
    return shutil.copytree(room.folder, room.place / "copy" / "exam")


def send_back(copy, room):
    markers = "instructor/markers"
    shutil.copytree(copy / markers, room.folder / markers, dirs_exist_ok=True)
    return room.grade()


def test_each_answer_has_one_readable_line_and_typed_lines_are_never_lost(room):
    typed = f"mark {ANN} 1c 1  # café\r\n[2026-01-01 10:00:00] mark {BO} 1c 1 # mine\r\n"
    room.put("exam/instructor/markers/ann.txt", typed.encode("utf-16"))
    tab = Tab.on(room.folder).answer_of(ANN).press("1", "2", "3", "1")
    tab.answer_of(BO).press("0")
    assert own_lines(room.folder) == [
        f"mark {ANN} 1c 1  # café",
        f"mark {BO} 1c 1 # mine",
        f"overrule mark {ANN} 1c 1",
        f"tick {ANN} 1c 2 3",
        f"overrule [2026-01-01 10:00:00] mark {BO} 1c 1",
        f"tick {BO} 1c none",
    ]
    assert scores(room.grade()) == {ANN: 4, ZOE: 2, BO: 2}
    tab.press(*"uuuuu")
    assert len(own_lines(room.folder)) == 2


def test_a_line_typed_while_the_screen_is_open_counts_and_a_bad_one_is_named(room):
    tab = Tab.on(room.folder)
    room.put("exam/instructor/decisions.txt", f"tick {ANN} 1c 1")
    assert "1 ready" in tab.press("O").text()
    tab.press("Enter")
    room.put("exam/instructor/decisions.txt", "tik")
    assert "Not saved decisions.txt, line 1" in tab.press("1").text()


def test_assistants_mark_on_copies_and_send_back_their_files(room):
    copy = copy_of(room)
    Tab.on(copy, "Bob").answer_of(ANN).press("a").answer_of(ZOE).press("1")
    main = Tab.on(room.folder).answer_of(BO).press("0").answer_of(ZOE).press("2", "3")
    assert (kinds(send_back(copy, room)), room.posted()) == (["conflict"], {ANN: 5, BO: 2})
    main.press("D").click("Keep the first")
    assert (kinds(send_back(copy, room)), room.posted()[ZOE]) == ([], 4)


@pytest.mark.parametrize("place", ["a copy", "a stale tab"])
def test_a_mark_for_an_older_answer_does_not_reach_the_new_one(room, place):
    folder = copy_of(room) if place == "a copy" else room.folder
    tab = Tab.on(folder).answer_of(ANN)
    room.grade({"again.txt": f"student: {ANN}\n1c: Something else."})
    tab.press("a")
    results = send_back(folder, room) if place == "a copy" else room.grade()
    assert (scores(results)[ANN], ANN in held(results)) == (2, True)
    assert "lapsed" in kinds(results)
    Tab.on(room.folder).answer_of(ANN).press("1")
    assert (scores(results := room.grade())[ANN], "lapsed" in kinds(results)) == (3, False)


def test_a_placement_made_on_a_copy_does_not_reach_other_work_of_that_name(tmp_path):
    room = Room(tmp_path)
    room.grade({"lost.txt": room.lines(ANN)})
    copy = copy_of(room)
    room.grade({"lost.txt": "1a: 1\n1b: 2"})
    Tab.on(copy).press("D").press("1", STUDENT="marie lee")
    results = send_back(copy, room)
    assert (scores(results), kinds(results)) == ({ANN: FULL}, ["unplaced"])


def test_a_choice_between_hand_ins_does_not_outrank_one_that_came_later(tmp_path):
    room = Room(tmp_path)
    room.grade({name: f"student: {ANN}\n1a: {n}" for n, name in enumerate(["a.txt", "b.txt"])})
    tab = Tab.on(room.folder).press("D")
    room.grade({"c.txt": room.text(ANN)})
    tab.press("2")
    assert (scores(room.grade()), room.posted()) == ({ANN: FULL}, {ANN: FULL})


def test_releasing_one_doubt_leaves_the_written_answer_waiting(room):
    room.grade({"late.txt": f"student: {ANN}\n1a: 3..4"})
    tab = Tab.on(room.folder).press("D").click("as it stands")
    assert set(kinds(results := room.grade())) == {"pending"} and ANN in held(results)
    tab.press("F").click("Release 3 students").press("Enter")
    assert room.posted() == {ANN: 1, ZOE: 2, BO: 2}


def test_an_items_points_change_for_all_and_impossible_ones_are_refused(room):
    tab = Tab.on(room.folder).answer_of(ANN).press("1").answer_of(ZOE).press("1", "2")
    tab.click("Change", points="2").click("Change", points="0,5")
    assert "from 0 to 3" in tab.click("Change", points="4").text()
    assert scores(room.grade()) == {ANN: 2.5, ZOE: 3.5, BO: 2}


def test_identical_written_answers_to_one_question_take_the_same_ticks_and_comments(tmp_path):
    room = Room(tmp_path, 2, versions=True, slots=SLOTS)
    rows = [["x1", "A", "No idea."], ["x2", "A", "no  IDEA."], ["x3", "B", "No idea."]]
    room.grade({"class.csv": [["student", "version", "1c"], *rows, ["x4", "A", "Some idea."]]})
    Tab.on(room.folder).answer_of("x1").press("2").press("c", text="Try").press("i")
    assert (held(results := room.grade()), scores(results)["x2"]) == ({"x3", "x4"}, 1)
    assert results.scripts[1].marks[2].comments == ("Try",)


def test_a_note_on_a_ticked_answer_keeps_its_ticks(room):
    Tab.on(room.folder).answer_of(ANN).press("2", "s").press("3", note="See me")
    assert own_lines(room.folder) == [f"tick {ANN} 1c 2", f'comment {ANN} 1c "See me"']


def test_the_same_wrong_answer_is_settled_together_only_on_the_same_question(tmp_path):
    room = Room(tmp_path, 2, versions=True)
    rows = [["a", "A", "1.5"], ["b", "A", "3/2"], ["c", "B", "1.5"], ["d", "A", "1.6"]]
    room.grade({"class.csv": [["student", "version", "1a"], *rows]})
    tab = Tab.on(room.folder).press("A").press("1", points="50%", note="Half way")
    assert "2 students" in tab.text()
    results = room.grade()
    assert scores(results) == {"a": 0.5, "b": 0.5, "c": 0, "d": 0}
    assert results.scripts[1].marks[0].reason.endswith("Half way")


def test_any_mark_can_be_changed_and_taken_back_even_with_nothing_handed_in(tmp_path):
    room = Room(tmp_path, shuffle=True)
    room.grade({"a.csv": room.rows(ANN)})
    tab = Tab.on(room.folder).press("S").press("/", q="zoë").press("2", points="1", note="1/2")
    tab.press("ArrowLeft").press("1", points="0", note='Copied # from "the book”')
    results = room.grade()
    assert scores(results) == {ANN: FULL - 1, ZOE: 1}
    assert results.scripts[0].marks[0].reason.endswith('Copied # from "the book”')
    Tab.on(room.folder, "bob").press("L").click("Take back").click("Take back")
    assert scores(room.grade()) == {ANN: FULL}
