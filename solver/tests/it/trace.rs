//! The textbook searches, against published counts and exhaustive search.

use std::fs;
use std::process::Command;

use board::{Board, Goal};
use insta::assert_snapshot;
use solver::trace::{Search, Settings, Ties};
use solver::{Engine, Heuristic, Options};

use crate::run::{HARD, solver, solver_among, transcripts};
use crate::truth::distances;

/// The lengths and counts are those given out with the search project of Columbia's course on AI. Its A*
/// never shortens the way to a board in the frontier.
#[test]
fn the_counts_are_those_that_columbia_published() {
    for (board, flags, length, expanded) in [
        ("1,2,5,3,4,0,6,7,8", "bfs", 3, 10),
        ("1,2,5,3,4,0,6,7,8", "dfs", 3, 181_437),
        ("6,1,8,4,0,2,7,3,5", "bfs", 20, 54_094),
        ("6,1,8,4,0,2,7,3,5", "dfs", 46_142, 51_015),
        ("6,1,8,4,0,2,7,3,5", "astar --keep-first", 20, 696),
        ("8,6,4,2,1,3,5,7,0", "bfs", 26, 166_786),
        ("8,6,4,2,1,3,5,7,0", "dfs", 9612, 9869),
        ("8,6,4,2,1,3,5,7,0", "astar --keep-first", 26, 1585),
    ] {
        let line =
            format!("trace --goal blank-first --order udlr --format json --algorithm {flags}");
        let record = &solver(&line, board).records()[0];
        assert_eq!([&record["length"], &record["expanded"]], [length, expanded], "{board} {flags}");
    }
}

#[test]
fn every_search_reaches_the_goal_and_claims_no_more_than_is_true() {
    let goal = Goal::Snail.board("2x3".parse().unwrap()).unwrap();
    let (usual, distances) = (Settings { steps: 0, ..Settings::default() }, distances(&goal));
    let mut all = Search::ALL.map(|search| Settings { search, ..usual.clone() }).to_vec();
    all.extend(Ties::ALL.map(|ties| Settings { ties, ..usual.clone() }));
    all.extend(["0.5", "2"].map(|it| Settings { weight: it.parse().unwrap(), ..usual.clone() }));
    all.push(Settings { keeps_first: true, ..usual });
    let mut engine = Engine::new(Options { goal: Goal::Snail, ..Options::default() });
    for settings in &all {
        for (board, &distance) in &distances {
            let trace = engine.trace(board, settings).unwrap();
            let solution = trace.answer.solution().unwrap();
            assert_eq!(board.replay(&solution.moves).unwrap(), goal);
            assert!(solution.lower_bound <= distance, "{board:?} {settings:?}");
            assert!(solution.is_optimal() || !settings.finds_shortest());
        }
    }
}

/// With a consistent estimate, A* expands every board with `f` below the length, and none above it.
#[test]
fn a_star_expands_what_theory_says_and_each_step_follows_from_the_last() {
    let board: Board = "2 3 4/1 5 0/7 6 8".parse().unwrap();
    let options = Options { heuristic: Some(Heuristic::Manhattan), ..Options::default() };
    let settings = Settings { steps: 10_000, frontier: 1, ..Settings::default() };
    let trace = Engine::new(options).trace(&board, &settings).unwrap();
    let from_start = distances(&board);
    let below = from_start.iter().filter(|&(it, g)| g + it.manhattan() < 19).count();
    assert_eq!(trace.steps.iter().filter(|step| step.node.f < 19.0).count(), below);
    assert!(trace.steps.is_sorted_by_key(|step| step.node.f));
    assert!(trace.steps.windows(2).all(|pair| pair[0].frontier[0] == pair[1].node));
    for node in trace.steps[1..].iter().map(|step| &step.node) {
        let (parent, step) = node.from.unwrap();
        assert_eq!(trace.steps[parent - 1].node.board.after(step).as_ref(), Some(&node.board));
        assert_eq!(
            [node.g as usize, node.h as usize],
            [from_start[&node.board], node.board.manhattan()]
        );
    }
    let children = trace.steps.iter().map(|step| step.node.board.neighbors().count() as u64);
    assert_eq!([trace.expanded, trace.answer.nodes], [trace.steps.len() as u64, children.sum()]);
}

#[test]
fn a_search_that_cannot_succeed_ends() {
    let totals = |flags: &str, board: &str| {
        let finished = solver(&format!("trace --format json --steps 5 {flags}"), board);
        let record = &finished.records()[0];
        assert_eq!(record["steps"].as_array().unwrap().len(), 5);
        format!("{} {} {}", finished.status, record["status"], record["expanded"])
    };
    assert_eq!(totals("--algorithm bfs", "2 1 3/4 5 0"), r#"0 "unsolvable" 360"#);
    assert_eq!(totals("--algorithm ids", "2 1 3/4 5 0"), r#"0 "unsolvable" 5"#);
    assert_eq!(totals("--algorithm dfs --max-expanded 900", HARD), r#"3 "limit" 900"#);
    assert!(totals("--memory-limit 1MB", HARD).starts_with(r#"3 "limit""#));
}

#[test]
fn formats_and_messages() {
    let cases = [
        "--algorithm bfs --steps 4 --frontier 3",
        "--algorithm dfs --order DRUL --notation tile --steps 2 --max-expanded 100",
        "--algorithm ids",
        "--algorithm greedy --heuristic hamming --notation number",
        "--weight 1.5 --ties lowest-h",
        "--format json --steps 1",
        "--format latex",
        "--algorithm bfs --heuristic hamming",
        "--algorithm greedy --weight 2",
        "--weight -1",
        "--weight nan",
        "--order uudl",
    ];
    let cases = cases.map(|flags| (flags, "1 2 5/3 4 0/6 7 8"));
    assert_snapshot!(transcripts("trace --goal blank-first", &cases));
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn latex_compiles_fits_the_page_and_keeps_names_as_text() {
    const NAME: &str = r"\input{x}$&#^_%~<|>--!`é.txt";
    let wide = "1 2 3 4 5 6/7 8 9 10 11 12/13 14 15 0 16 17/19 20 21 22 23 18/25 26 27 28 29 24/31 32 33 34 35 30";
    let files = [
        (&*format!("set/{NAME}"), "6 1 8/4 0 2/7 3 5"),
        ("set/solved.txt", "1 2/3 0"),
        ("set/wide.txt", wide),
    ];
    let trace = |search: Search| {
        let line =
            format!("trace set --format latex --max-expanded 60000 --algorithm {}", search.name());
        solver_among(&files, &line, "").stdout
    };
    let folder = tempfile::tempdir().unwrap();
    let body = Search::ALL.map(trace).concat();
    let document =
        format!("\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}");
    fs::write(folder.path().join("key.tex"), document).unwrap();
    let run = |line: &[&str]| {
        let output = Command::new(line[0]).args(&line[1..]).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{printed}");
        printed
    };
    let log = run(&["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "key.tex"]);
    assert!(!log.contains("Overfull"), "{log}");
    let text = run(&["pdftotext", "key.pdf", "-"]).replace(char::is_whitespace, "");
    assert_eq!(text.matches(r"\input{x}$&#^_%~<|>--!").count(), Search::ALL.len(), "{text:.300}");
}
