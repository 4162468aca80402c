//! What `solver solve` and `solver inspect` print.

use board::{Board, Path};
use insta::assert_snapshot;

use crate::run::{HARD, solver, solver_among};
use crate::truth::{distances, every_shortest};

const FOLDER: [(&str, &str); 7] = [
    ("set/10.txt", "2\n1 2\n0 3\n"),
    ("set/2.txt", "1 2/3 0\n2 1/3 0\n"),
    ("set/3.txt", "2\n1 2\n2 0\n"),
    ("set/._3.txt", "\0"),
    ("set/notes.md", "1 2 3"),
    ("set/nested.txt/1.txt", "1 2/3 0"),
    ("empty/notes.md", ""),
];

#[test]
fn a_bad_board_does_not_stop_the_others() {
    for format in ["text", "moves", "json"] {
        let finished = solver_among(&FOLDER, &format!("set empty - --format {format}"), "1 0/3 2");
        assert_snapshot!(format!("several_as_{format}"), finished.transcript().replace('\\', "/"));
    }
}

#[test]
fn files_that_share_a_name_go_by_their_paths() {
    let files = [("a/1.txt", "1 2/3 0"), ("b/1.txt", "1 2/3 0")];
    let records = solver_among(&files, "a/1.txt b/1.txt missing.txt --format json", "").records();
    let names: Vec<_> = records.iter().map(|record| &record["name"]).collect();
    assert_eq!(names, ["a/1.txt", "b/1.txt", "missing.txt"]);
    assert_eq!(records[2]["status"], "invalid");
}

#[cfg(unix)]
#[test]
fn names_cannot_act_on_the_terminal() {
    let files = [("set/\x1b[2J\n.txt", "1 2/3 0"), ("set/\x1b[3J.txt", "1 2/3 3")];
    assert!(!solver_among(&files, "set", "").transcript().contains('\x1b'));
    assert_eq!(solver_among(&files, "set --format json", "").records()[0]["name"], "\x1b[2J\n.txt");
}

#[test]
fn a_goal_can_be_a_file_and_gives_flat_lists_their_shape() {
    let goal = [("goal.txt", "2 3\n0 1 2\n3 4 5\n")];
    assert_eq!(solver_among(&goal, "--goal goal.txt --format moves", "1 0 2 3 4 5").stdout, "l\n");
    assert_eq!(solver("--goal 012345 --size 3x2 --format moves", "2 1 0 3 4 5").stdout, "u\n");
    assert_eq!(solver_among(&goal, "--goal goal.txt", "1 2/3 0").status, 2);
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    let refusals = [
        "--optimal --fast",
        "--optimal --algorithm beam",
        "--fast --algorithm ida",
        "--all --algorithm astar",
        "--algorithm astar --heuristic patterns",
        "--algorithm reduce --heuristic hamming",
        "--time-limit -1",
        "--time-limit nan",
        "--memory-limit 512",
        "--threads 0",
        "--size 1x9",
        "--goal spiral",
        "--goal 1,2,2,0",
        "--goal snail hint",
        "1,2/0,3",
    ];
    let refusals = refusals.map(|flags| {
        let finished = solver(flags, "1 2/3 0");
        assert_eq!((finished.status, &*finished.stdout), (2, ""), "{flags}");
        format!("{flags}\n{}\n", finished.stderr.lines().next().unwrap())
    });
    assert_snapshot!(refusals.join("\n"));
}

#[test]
fn a_limit_leaves_one_board_unanswered() {
    let flags = "--algorithm astar --memory-limit 2MB --format";
    let finished = solver(&format!("{flags} json"), &format!("{HARD}1 0/3 2\n"));
    let records = finished.records();
    assert_eq!(finished.status, 3);
    assert_eq!([&records[0]["status"], &records[1]["status"]], ["limit", "solved"]);
    assert!(records[0]["message"].as_str().unwrap().contains("memory limit"));
    let finished = solver(&format!("{flags} moves"), &format!("{HARD}1 0/3 2\n1 1/3 2\n"));
    assert_eq!((finished.status, &*finished.stdout), (2, "limit\nd\ninvalid\n"));
}

#[test]
fn an_unproven_answer_says_so() {
    let text = solver("--algorithm reduce", HARD).stdout;
    assert!(text.contains("lower bound") && !text.contains("Minimum"), "{text}");
    let path: Path = text.lines().nth(1).unwrap().parse().unwrap();
    assert!(HARD.parse::<Board>().unwrap().replay(&path).unwrap().is_goal());
    let letters = solver("--algorithm reduce --format moves", HARD);
    assert_eq!(letters.stdout, format!("{path}\n"));
    assert!(letters.stderr.contains("not proven shortest"));
    assert_eq!(solver("--algorithm reduce --format json", HARD).records()[0]["optimal"], false);
}

#[test]
fn stats_leave_the_answer_as_it_is() {
    let record = &solver("--format json --stats --algorithm astar", "0 1/3 2").records()[0];
    assert!(
        record["algorithm"] == "astar" && record["nodes"].is_u64() && record["seconds"].is_f64()
    );
    let finished = solver("--stats", "0 1/3 2");
    assert_eq!(finished.stdout, solver("", "0 1/3 2").stdout);
    assert!(finished.stderr.contains("nodes"));
}

#[test]
fn all_gives_every_shortest_path_of_breadth_first_search() {
    for (input, count) in [("0 3/2 1", 2), ("8 6 7/2 5 4/3 0 1", 40)] {
        let board: Board = input.parse().unwrap();
        let expected =
            every_shortest(&board, &distances(&Board::solved(board.shape()))).join("\n") + "\n";
        assert_eq!(expected.lines().count(), count);
        assert_eq!(solver("--all --format moves", input).stdout, expected);
        assert_eq!(solver("--all --format json", input).records().len(), count);
        assert_eq!(solver("--all", input).stdout.matches("Minimum").count(), count);
    }
    let several = solver("--all --format moves", "1 0/3 2\n2 1/3 0\n").stdout;
    assert_eq!(several, "==> stdin#1 <==\nd\n==> stdin#2 <==\nunsolvable\n");
}

#[test]
fn a_batch_of_several_chunks_keeps_its_order() {
    let finished = solver("--format moves", &"1 0/3 2\n1 2/0 3\n1 2/3 0\n".repeat(30_000));
    assert!(finished.stdout == "d\nr\n\n".repeat(30_000));
}

#[test]
fn inspect() {
    let input = "8 1 3/4 0 2/7 6 5\n1 3 4/8 0 2/7 6 5\n1 2/3\n";
    assert_snapshot!("inspect_as_text", solver("inspect", input).transcript());
    assert_snapshot!("inspect_as_json", solver("inspect --format json", input).transcript());
}

#[test]
fn help() {
    let help = |args| solver(args, "").stdout.replace("solver.exe", "solver");
    assert_snapshot!("help", help("--help"));
    assert_snapshot!("inspect_help", help("inspect --help"));
    assert_snapshot!("generate_help", help("generate --help"));
}
