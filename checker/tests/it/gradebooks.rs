//! Marks entered into each platform's gradebook.

use std::fs;

use checker::class::{Platform, Student};
use checker::report::{Format, Roster, Settings, StudentPages};
use checker::results::{Header, Marks};
use insta::assert_snapshot;

use crate::reports::{marks, written};

const GRADEBOOK: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Puzzle (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
\"One, Student\",101,s01,one@example.edu,A,4.00,,80
\"Two, Student\",102,s02,two,A,,,
\"Thrée, Student\",103,s03,three,B,,,
\"Four, Student\",104,s04,four,B,,-2.50,
\"Five, Student\",105,s05,five,B,,,
\"Six, Student\",106,s06,six,B,,EX,
\"Seven, Student\",107,s07,seven,B,,,
";

fn joined(gradebook: &[u8], assignment: Option<&str>) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, gradebook).unwrap();
    let roster = Roster::read(file.path(), assignment).unwrap();
    let names = [
        "ONE",
        "twostudent_LATE_102_555_104_1_one",
        "thréestudent",
        "five",
        "s05",
        "six",
        "stranger",
    ];
    let mut class: Vec<_> = names.iter().map(|name| marks(name, 62.5, Vec::new())).collect();
    class.push(Marks { incomplete: true, ..marks("107", 100.0, Vec::new()) });
    let (csv, warnings) = written(
        &Settings { format: Format::Csv, roster: Some(roster), ..Settings::default() },
        &class,
    );
    format!("{csv}\n{}", warnings.join("\n"))
}

#[test]
fn marks_join_a_canvas_gradebook() {
    assert_snapshot!("canvas", joined(GRADEBOOK.as_bytes(), Some("puzzle")));
    assert!(
        joined(GRADEBOOK.as_bytes(), None)
            .contains(",Section,Sliding puzzle\nPoints Possible,,,,,100\n")
    );
}

#[test]
fn a_students_page_shows_the_mark_that_the_gradebook_gets() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, GRADEBOOK).unwrap();
    let roster = Roster::read(file.path(), Some("Puzzle")).unwrap();
    let page = |points, marks: &Marks| {
        let (header, mut page) = (Header { points, ..Header::default() }, Vec::new());
        StudentPages::new(&header, Some(&roster)).write(marks, &mut page).unwrap();
        String::from_utf8(page).unwrap()
    };
    let marks = marks("one", 37.5, Vec::new());
    assert!(page(100.0, &marks).contains("In the gradebook, this mark counts as 7.5 / 20."));
    assert!(
        !page(20.0, &Marks { score: 7.5, max_score: 20.0, ..marks.clone() }).contains("gradebook")
    );
    assert!(!page(100.0, &Marks { incomplete: true, ..marks }).contains("7.5"));
}

#[test]
fn marks_are_never_scaled_by_a_guess() {
    assert!(joined(GRADEBOOK.as_bytes(), Some("Puzle")).contains("no column \"Puzle\""));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, GRADEBOOK.replace("20.00", "n/a")).unwrap();
    let error = Roster::read(file.path(), Some("Puzzle")).unwrap_err();
    assert!(error.to_string().contains("has no points"));
}

#[test]
fn a_gradebook_may_have_been_saved_again() {
    let semicolons =
        GRADEBOOK.replace(',', ";").replace("; ", ", ").replace(".00", ",00").replace(".50", ",50");
    let tabs = format!("\u{feff}{}", GRADEBOOK.replace(',', "\t").replace("\t ", ", "));
    let forms = [
        format!("\u{feff}Marks\r\n\r\n{},,,\r\n", GRADEBOOK.replace('\n', "\r\n")).into_bytes(),
        semicolons.into_bytes(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for form in forms {
        assert_eq!(joined(&form, Some("Puzzle")), joined(GRADEBOOK.as_bytes(), Some("Puzzle")));
    }
}

/// The gradebook with these submissions entered, and then the warnings.
fn filled(gradebook: &str, class: &[Marks]) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, gradebook).unwrap();
    let roster = Roster::read(file.path(), Some("HW 4")).map_err(|error| error.to_string())?;
    let settings = Settings { format: Format::Csv, roster: Some(roster), ..Settings::default() };
    let (csv, warnings) = written(&settings, class);
    Ok(csv + &warnings.join("\n"))
}

/// A submission with 62.5%. Empty details are absent.
fn from(platform: Platform, [id, login, name]: [&str; 3]) -> Marks {
    let [id, login, full_name] =
        [id, login, name].map(|it| (!it.is_empty()).then(|| it.to_owned()));
    let student = Student { platform: Some(platform), id, login, full_name, ..Student::default() };
    Marks { student, ..marks(if name.is_empty() { "row" } else { name }, 62.5, Vec::new()) }
}

#[test]
fn moodle() {
    let worksheet = "\u{feff}Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,\
                     Last modified (grade),Online text,Feedback comments
Participant 1,Student A,,,20.00,Yes,-,=1+1,- good
Participant 2,Student A,,-2.00,20.00,Yes,-,,
Participant 3,Student B,,5.00,20.00,No,-,,
Participant 4,Student C,,7.00,20.00,Yes,-,,
Participant 5,Student D,Team Red,,20.00,Yes,-,,
Participant 6,Student E,Team Red,,20.00,Yes,-,,
";
    let from = |id, name| from(Platform::Moodle, [id, "", name]);
    let held = Marks { incomplete: true, ..from("4", "Student C") };
    let class = [from("1", "Student A"), from("3", "Student B"), held, from("2", "Team Red")];
    assert_eq!(
        filled(worksheet, &class).unwrap(),
        "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 1,Student A,,12.5,20.00,Yes,-
Participant 2,Student A,,-2.00,20.00,Yes,-
Participant 3,Student B,,5.00,20.00,No,-
Participant 4,Student C,,7.00,20.00,Yes,-
Participant 5,Student D,Team Red,12.5,20.00,Yes,-
Participant 6,Student E,Team Red,12.5,20.00,Yes,-
Student B (12.5/20) is left out: the mark is locked
Student C is left out: its mark is held"
    );
}

#[test]
fn blackboard() {
    let center =
        "Last Name\tFirst Name\tUsername\tStudent ID\tTotal [Total Pts: up to 48 Score] |1\t\
                  HW 4 [Total Pts: 8 Score] |77
A\tStudent\ts_a\t001\t1\tNeeds Grading
B\tStudent\tsb\t002\t1\tNeeds Grading
C\tStudent\tsc\t003\t1\t
";
    let class = [
        from(Platform::Blackboard, ["", "S_A", "Student A"]),
        from(Platform::Blackboard, ["", "gone", "Student B"]),
        from(Platform::Gradescope, ["003", "", "Another Name"]),
    ];
    assert_eq!(
        filled(center, &class).unwrap(),
        "Last Name,First Name,Username,Student ID,HW 4 [Total Pts: 8 Score] |77
A,Student,s_a,001,5
B,Student,sb,002,Needs Grading
C,Student,sc,003,5
Student B (5/8) is left out: it matches nobody on the roster"
    );
    assert!(
        filled(&center.replace("8 Score", "8 Letter"), &class).unwrap_err().contains("no points")
    );
}

#[test]
fn brightspace() {
    let heading = "HW 4 Points Grade <Numeric MaxPoints:40 Weight:10>";
    let export = format!(
        "OrgDefinedId,Username,Last Name,First Name,{heading},Quiz Points Grade,End-of-Line Indicator
#11,#sa,A,Student,,1,#
#12,#sb,van B,Student,,1,#
#13,#sc,C,Student,3,1,#
#14,#sd,C,Student,,1,#
"
    );
    // The number in a download's names is not the school's.
    let class = [["12", "", "Student A"], ["11", "", "sb Student van B"], ["13", "", "Student C"]];
    let class = class.map(|details| from(Platform::Brightspace, details));
    assert_eq!(
        filled(&export, &class).unwrap(),
        format!(
            "OrgDefinedId,Username,Last Name,First Name,{heading},End-of-Line Indicator
#11,#sa,A,Student,25,#
#12,#sb,van B,Student,25,#
#13,#sc,C,Student,3,#
#14,#sd,C,Student,,#
Student C (25/40) is left out: it matches several students"
        )
    );
    let new = filled(&export.replace("HW 4", "HW 3"), &class[..1]).unwrap();
    assert!(
        new.contains(",HW 4 Points Grade,End-of-Line Indicator\n#11,#sa,A,Student,62.5,#\n"),
        "{new}"
    );
}

#[test]
fn another_file_is_no_gradebook() {
    assert!(filled("name,score\na,1\n", &[]).unwrap_err().contains("not a gradebook"));
}
