"""Which student a hand-in belongs to, by a roster or a worksheet."""

import pytest

from tests.support.classes import graded_with, lesson_03, worksheet
from tictac.grading import GradingError
from tictac.grading.intake.class_lists import read_class_list

pytestmark = pytest.mark.usefixtures("remembered_marking")

ROSTER = "Name,Email\nAnn Lee,alee@example.edu\nZoë Ng,zng@example.edu\n"
TEAMS = worksheet(
    "Participant 11,Ann Lee,Submitted,Team A,,30.00,Yes",
    "Participant 12,Bo Park,Submitted,Team B,,30.00,Yes",
    "Participant 13,Cy Ng,Submitted,Team A,,30.00,Yes",
    "Participant 14,Di Roy,Submitted,Default group,,30.00,Yes",
    heading="Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed",
)


def moodle(passes):
    return {f"{name}_assignsubmission_file/03_turns.ipynb": lesson_03(each) for name, each in passes.items()}


def canvas(passes):
    return {f"{name}_{55501 + n}_03_turns.ipynb": lesson_03(each) for n, (name, each) in enumerate(passes.items())}


@pytest.mark.slow
def test_a_moodle_groups_grade_goes_to_its_members(tmp_path):
    files = {"m.zip": moodle({"Team A_12": 3, "Team B_11": 1, "Default group": 2}), "w.csv": TEAMS}
    graded = graded_with(tmp_path, files, "m.zip", "--worksheet", "w.csv")
    assert graded.scores() == {"Ann Lee": 3, "Bo Park": 1, "Cy Ng": 3, "Di Roy": 2}
    assert [row[4] for row in graded.sheet("moodle.csv")[1:]] == ["30.00", "10.00", "30.00", "20.00"]


@pytest.mark.parametrize("name", ["Bo Park", ""], ids=["named", "anonymous"])
@pytest.mark.slow
def test_a_groups_id_is_never_taken_for_a_participants(tmp_path, name):
    files = {"m.zip": moodle({"Team A_12": 3}), "w.csv": worksheet(f"Participant 12,{name},Submitted,,30.00,Yes,")}
    graded = graded_with(tmp_path, files, "m.zip", "--worksheet", "w.csv")
    assert graded.scores() == {name or "Participant 12": None, "Team A": 3}
    assert graded.listed("Not matched", "Team A", "Group column") and not (graded.out / "moodle.csv").exists()


@pytest.mark.slow
def test_anonymous_marking_in_moodle(tmp_path):
    sheet = worksheet("Teilnehmer/in7,Abgegeben,,6,Ja", "Teilnehmer/in8,Abgegeben,,6,Ja", heading="ID,Status,B,M,K")
    files = {"m.zip": moodle({"Teilnehmerin_7": 1, "Teilnehmerin_8": 3}), "w.csv": sheet}
    graded = graded_with(tmp_path, files, "m.zip", "--worksheet", "w.csv")
    assert [row[2] for row in graded.sheet("moodle.csv")[1:]] == ["2.00", "6.00"]


def test_a_canvas_groups_grade_goes_to_its_members(tmp_path):
    files = {
        "c.zip": canvas({"team_1_1001": 3, "red_team_1003": 1}),
        "export.csv": 'Student,ID,Section,W (9)\nPoints Possible,,,6\n"Lee, Ann",1001\n"Ng, Cy",1002\n"Roy, Di",1003',
        "groups.csv": "name,canvas_user_id,group_name\nAnn Lee,1001,Team_1\nCy Ng,1002,Team_1\nDi Roy,1003,Red_Team",
    }
    graded = graded_with(tmp_path, files, "c.zip", "--roster", "export.csv", "--roster", "groups.csv")
    assert [(row[1], row[3]) for row in graded.sheet("canvas.csv")[2:]] == [("1001", "6"), ("1002", "6"), ("1003", "2")]
    alone = graded_with(tmp_path, {}, "c.zip", "--roster", "export.csv")
    assert alone.scores() == {"Lee, Ann": 3, "Ng, Cy": None, "Roy, Di": 1} and alone.listed("team_1", "Group column")


def test_links_and_text_are_their_students_own(tmp_path):
    download = canvas({"leeann_1001": 3}) | {"parkbo_1002_link.html": "<html>", "ngcy_LATE_1003_text.html": "<p>"}
    graded = graded_with(
        tmp_path, {"c.zip": download, "r.csv": "Ann Lee\nBo Park\nCy Ng"}, "c.zip", "--roster", "r.csv"
    )
    assert graded.scores() == {"Ann Lee": 3, "Bo Park": None, "Cy Ng": None}
    assert len(graded.listed("A link or text")) == 2 and not graded.listed("Handed in nothing")


def test_a_schools_number_is_not_a_participants(tmp_path):
    files = {"m.zip": moodle({"Ann Lee_7": 3}), "r.csv": "Name,ID\nAnn Lee,5\nBo Park,7"}
    graded = graded_with(tmp_path, files, "m.zip", "--roster", "r.csv")
    assert graded.scores() == {"Ann Lee": 3, "Bo Park": None} and graded.listed("Handed in nothing: Bo Park")


def test_an_id_with_somebody_elses_name_goes_to_neither(tmp_path):
    files = {
        "c.zip": canvas({"parkbo_1001": 3, "ngcy_1003": 1}),
        "r.csv": "Name,Canvas ID\nAnn Lee,1001\nBo Park,1002\nCy Ng,1003",
    }
    graded = graded_with(tmp_path, files, "c.zip", "--roster", "r.csv")
    assert graded.scores() == {"Ann Lee": None, "Bo Park": None, "Cy Ng": 1, "parkbo": 3}
    assert [row[1] for row in graded.sheet("canvas.csv")[2:]] == ["1003"] and graded.listed("parkbo", "for Ann Lee")


@pytest.mark.parametrize("paths", [["in/c.zip", "in/late"], ["in"], ["in/c.zip", "in/late/Ann Lee/03_turns.ipynb"]])
@pytest.mark.slow
def test_an_emailed_file_joins_its_students_row(tmp_path, paths):
    files = {"in/c.zip": canvas({"leeann_1001": 2}), "in/late/Ann Lee/03_turns.ipynb": lesson_03(3), "r.csv": ROSTER}
    graded = graded_with(tmp_path, files, *paths, "--roster", "r.csv")
    assert graded.sheet("grades.csv")[1] == ["Ann Lee", *["passed"] * 3, "3", "3", "1001", "alee@example.edu", "late"]
    assert graded.sheet("canvas.csv")[2:] == [["Ann Lee", "1001", "", "3"]] and graded.listed("Late", "Ann Lee")


@pytest.mark.slow
def test_two_weeks_of_moodle_are_one_row_by_a_roster_and_listed_without_one(tmp_path):
    weeks = {"3.zip": moodle({"Ann Lee_1": 1, "Zoë Ng_2": 2}), "4.zip": moodle({"Ann Lee_2": 3, "Zoë Ng_9": 0})}
    graded = graded_with(tmp_path, weeks | {"r.csv": ROSTER}, "3.zip", "4.zip", "--roster", "r.csv")
    assert graded.scores() == {"Ann Lee": 3, "Zoë Ng": 2}
    graded = graded_with(tmp_path, {}, "3.zip", "4.zip")
    assert len(graded.students) == len(graded.listed("The same name is in another download")) == 4


@pytest.mark.parametrize("roster", ['Student,ID\n"Smith, John",1\n"Smith, John",2', "Smith, John\nSmith, John"])
def test_namesakes_are_told_apart_by_id(tmp_path, roster):
    files = {"c.zip": canvas({"smithjohn_1": 3, "smithjohn_2": 1}), "r.csv": roster}
    graded = graded_with(tmp_path, files, "c.zip", "--roster", "r.csv")
    assert graded.scores() == {"Smith, John (1)": 3, "Smith, John (2)": 1}
    assert [row[6] for row in graded.sheet("grades.csv")[1:]] == ["1", "2"]
    assert sorted(page.name for page in graded.out.glob("feedback/*")) == ["Smith_John_1.html", "Smith_John_2.html"]


@pytest.mark.parametrize(("others", "email"), [({"leeann_3": 0, "ngcy_4": 0}, "a@x.edu"), ({"leeann_3": 0}, None)])
def test_a_plain_id_column_is_canvass_only_if_the_download_bears_it_out(tmp_path, others, email):
    roster = "Name,ID,Email\nJo Ito,1,a@x.edu\nJo Ito,2,b@x.edu\nAnn Lee,3\nCy Ng,4"
    graded = graded_with(
        tmp_path, {"c.zip": canvas({"itojo_1": 3} | others), "r.csv": roster}, "c.zip", "--roster", "r.csv"
    )
    assert [student["email"] for student in graded.students.values() if student["score"]] == [email]


def test_a_folder_for_each_lab_is_not_group_work(tmp_path):
    passes = {"Lab 1/Ann Lee": 3, "Lab 1/Bo Park": 1, "Lab 2/Cy Ng": 2}
    files = {f"class/{folder}/03_turns.ipynb": lesson_03(each) for folder, each in passes.items()}
    roster = "Name,Group\nAnn Lee,Lab 1\nBo Park,Lab 1\nCy Ng,Lab 2\nDi Wu,Lab 2"
    graded = graded_with(tmp_path, files | {"r.csv": roster}, "class", "--roster", "r.csv")
    assert graded.scores() == {"Ann Lee": 3, "Bo Park": 1, "Cy Ng": 2, "Di Wu": None}


def test_a_namesake_who_is_not_on_the_worksheet(tmp_path):
    sheet = worksheet("Participant 11,Jo Ito,No submission,,6,Yes,", "Participant 13,Ann Lee,Submitted,,6,Yes,")
    files = {"m.zip": moodle({"Jo Ito_12": 3, "Ann Lee_13": 1}), "more.zip": moodle({"Ann Lee_51": 2}), "w.csv": sheet}
    graded = graded_with(tmp_path, files, "m.zip", "more.zip", "--worksheet", "w.csv")
    assert [row[3] for row in graded.sheet("moodle.csv")[1:]] == ["", "4.00"]
    assert graded.listed("Not matched", "Jo Ito") and graded.listed("The worksheet is not for more.zip")


def test_groups_that_the_worksheet_says_have_not_handed_in(tmp_path):
    files = {"m.zip": moodle({"Team A_12": 3}), "w.csv": TEAMS.replace("Submitted", "No submission")}
    graded = graded_with(tmp_path, files, "m.zip", "--worksheet", "w.csv")
    assert graded.listed("another assignment") and not (graded.out / "moodle.csv").exists()


def test_names_that_differ_by_an_accent_may_be_two_people(tmp_path):
    files = {f"class/{name}/a.ipynb": lesson_03(3) for name in ("Lê Thu", "Lê Thư", "Jo Ito (2)")}
    roster = "Name,Canvas ID\nLê Thư,9\nJo Ito,1\nJo Ito,2"
    graded = graded_with(tmp_path, files | {"r.csv": roster}, "class", "--roster", "r.csv")
    assert [row[1] for row in graded.sheet("canvas.csv")[2:]] == ["2"] and len(graded.listed("Not matched")) == 2


def test_loose_files_match_names_logins_and_numbers(tmp_path):
    files = {f"class/{name}.ipynb": lesson_03(3) for name in ("ng_zoe", "ALEE", "eve", "0042", "Jo Ito")}
    roster = "Name,Email,Student number\nAnn Lee,alee@x.edu\nZoë Ng\nBo Park,,42\nJo Ito,a@x.edu\nJo Ito,b@x.edu"
    graded = graded_with(tmp_path, files | {"r.csv": roster}, "class", "--roster", "r.csv")
    assert [name for name, score in graded.scores().items() if score is None] == [
        "Jo Ito (a@x.edu)",
        "Jo Ito (b@x.edu)",
    ]
    assert len(graded.students) == 7 and graded.listed("eve", "matches nobody") and graded.listed("Jo Ito", "could be")


@pytest.mark.parametrize(
    "data",
    [
        ROSTER.encode(),
        ROSTER.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        ROSTER.replace("Name,Email", " NAME , e-mail ").encode("cp1252"),
        ("sep=;\nSpring class\n\n" + ROSTER.replace(",", ";").replace("\n", "\n;\n")).encode(),
        *(f"{ROSTER}{foot}".encode() for foot in ("Total,2", "Total: 2", "2 students", "Exported: 1 March", "```")),
        *(f"{heading}\nAnn;Lee\nZoë;Ng".encode() for heading in ("Vorname;Nachname", "Vorname;Name", "Prénom;Nom")),
        "Family Name,Given Names\nLee,Ann\nNg,Zoë\n".encode(),
        "First name,Surname\nAnn,Lee\nZoë,Ng\n".encode(),
        "identifier,github_username,name\nAnn Lee,alee,\nZoë Ng,zng,".encode(),
        "Ann Lee\nZoë Ng\n".encode(),
        "Lee, Ann\nNg, Zoë\n".encode(),
    ],
)
def test_a_roster_however_it_was_saved(tmp_path, data):
    (tmp_path / "roster.csv").write_bytes(data)
    members = read_class_list(tmp_path / "roster.csv")
    assert [member.forms for member in members] == [{"annlee", "leeann"}, {"zoeng", "ngzoe"}]


@pytest.mark.parametrize("id", ["1001", "1001.0", '"1,001"', "1.001E+03", "\uff11\uff10\uff10\uff11", "'1001"])
def test_an_id_that_has_been_through_a_spreadsheet(tmp_path, id):
    (tmp_path / "roster.csv").write_text(f"ID,Student\n,Points Possible\n{id},Ann Lee", encoding="utf-8")
    assert [member.ids for member in read_class_list(tmp_path / "roster.csv")] == [{"canvas": "1001"}]


def test_an_id_that_a_spreadsheet_has_rounded_is_refused(tmp_path):
    (tmp_path / "roster.csv").write_text("Name,ID\nAnn Lee,2.02E+11")
    with pytest.raises(GradingError, match="cut the id"):
        read_class_list(tmp_path / "roster.csv")


def test_a_roster_with_headings_that_are_not_known_is_refused(tmp_path):
    (tmp_path / "roster.csv").write_text("Etunimi;Sukunimi\nAnn;Lee")
    with pytest.raises(GradingError, match="no heading"):
        read_class_list(tmp_path / "roster.csv")
