//! Python functions, notebooks and heuristics, called in containment.

use checker::Verdict;
use checker::results::TestMark;
use serde_json::json;

use crate::command::Folder;
use crate::grade::marks;

const MANHATTAN: &str = "
def manhattan(tiles, blank=False):
    side = int(len(tiles) ** 0.5)
    homes = ((cell, (tile - 1) % len(tiles)) for cell, tile in enumerate(tiles) if tile or blank)
    return sum(abs(a // side - b // side) + abs(a % side - b % side) for a, b in homes)
";

/// The tests of one student's `files`, on a puzzle that is solved by right, then down.
fn tests(files: &[(&str, &str)], options: &str) -> Vec<TestMark> {
    let class = Folder::with(&[("puzzles/a.txt", "1 2 3/4 0 5/7 8 6")]);
    for (name, text) in files {
        class.write(&format!("one/{name}"), text);
    }
    marks(&class, &format!("one --python solve --puzzles puzzles --no-diagnosis {options}"))
        .remove(0)
        .tests
}

fn solving(source: &str) -> TestMark {
    tests(&[("solve.py", source)], "--call 'solve(tiles)' --time-limit 1").remove(0)
}

#[test]
#[ignore = "needs Python and containment"]
fn the_value_is_the_answer_or_else_what_was_printed() {
    let boards = "[[1,2,3,4,0,5,7,8,6], [1,2,3,4,5,0,7,8,6], [1,2,3,4,5,6,7,8,0]]";
    let own_class = "class B(object):\n  def __init__(s, t): s.t = t\n  def __str__(s): return ' '.join(map(str, s.t))";
    for (body, verdict) in [
        ("print('up'); return 'rd'", Verdict::Correct),
        ("return (word for word in ['right', 'down'])", Verdict::Correct),
        ("import enum; M = enum.Enum('M', 'RIGHT DOWN'); return list(M)", Verdict::Correct),
        (&format!("import collections; return collections.deque({boards})"), Verdict::Correct),
        (&format!("return [B(it) for it in {boards}]"), Verdict::Correct),
        (&format!("return {boards}[1:], 2, 0.01"), Verdict::Correct),
        ("print('right down', end='')", Verdict::Correct),
        ("print('right down'); return True", Verdict::Correct),
        ("print('right down'); raise SystemExit", Verdict::Correct),
        ("print('rd'); return 'rlrd'", Verdict::NotShortest),
        ("pass", Verdict::WrongSolvability),
        ("return False", Verdict::WrongSolvability),
        ("import os; os.abort()", Verdict::Crash),
        ("while True: pass", Verdict::TimeLimit),
    ] {
        let test = solving(&format!("{own_class}\ndef solve(tiles):\n  {body}\n"));
        assert_eq!(test.verdict, verdict, "{body}: {test:#?}");
    }
    let names =
        "--call '\"rd\" if (rows[1], goal[-2:], tiles[4]) == ([4, 0, 5], [8, 0], 0) else 0'";
    assert!(tests(&[("solve.py", "goal = None")], names)[0].passed());
}

#[test]
#[ignore = "needs Python and containment"]
fn what_a_module_does_on_import_costs_nothing() {
    let helper = "name = input('Name? ')\nANSWER = 'rd'";
    let source = "from __future__ import annotations
import sys, time, no_such_module
from helper import ANSWER
print('No solution')
board = [int(word) for word in input().split()]
file = open(sys.argv[1])
time.sleep(600)
while True:
    try: input()
    except: pass
sys.stdout.close()
sys.exit(1)
def solve(tiles: Unknown): return ANSWER";
    let test = &tests(&[("solve.py", source), ("helper.py", helper)], "--call 'solve(tiles)'")[0];
    assert!(test.passed(), "{test:#?}");
}

#[test]
#[ignore = "needs Python and containment"]
fn no_call_changes_what_the_next_one_sees() {
    let source =
        "seen = []\ndef solve(tiles):\n  seen.append(tiles)\n  raise ValueError(len(seen))";
    let all = tests(&[("solve.py", source)], "--call 'solve(tiles)' --count 2 --unsolvable 0");
    assert_eq!(all.len(), 3);
    assert!(all.iter().all(|test| test.message.contains("ValueError: 1 ")), "{all:#?}");
}

#[test]
#[ignore = "needs Python and containment"]
fn a_hidden_puzzle_cannot_be_carried_into_an_open_test() {
    let source =
        "def solve(tiles):\n  print(tiles, file=open('log', 'a'))\n  return open('log').read()";
    let groups = "[[group]]\nname = 'a'\nweight = 1\nhidden = true\npuzzles = 'a'
        [[group]]\nname = 'b'\nweight = 1\npuzzles = 'b'";
    let class = Folder::with(&[
        ("one/solve.py", source),
        ("grading.toml", groups),
        ("a/1.txt", "1 2/0 3"),
        ("b/1.txt", "1 0/3 2"),
    ]);
    let line = "one --python solve --call 'solve(tiles)' --config grading.toml --no-diagnosis";
    assert_eq!(marks(&class, line)[0].tests[1].stdout.as_deref(), Some("[1, 0, 3, 2]"));

    class.write("grading.toml", &groups.replace("hidden = true", "hidden = true\nrun = 'echo r'"));
    class.write("one/solve.py", "import os\ndef solve(tiles): return os.listdir('../given')");
    assert_eq!(marks(&class, line)[0].tests[1].stdout.as_deref(), Some("['call.py']"));
}

#[test]
#[ignore = "needs Python and containment"]
fn a_heuristic_that_is_too_slow_to_check_is_held() {
    let source = "import time\ndef slow():\n  end = time.process_time() + 0.2\n  while time.process_time() < end: pass\n  return 0";
    let all = tests(
        &[("solve.py", source)],
        "--call 'slow()' --expect admissible --size 2x3 --time-limit 1",
    );
    assert!(all[0].doubt.as_ref().is_some_and(|it| it.contains("too few to tell")), "{all:#?}");
}

#[test]
#[ignore = "needs Python and containment"]
fn an_exception_is_shown_with_the_students_file_and_line() {
    let crash = solving("import json\ndef solve(tiles):\n  return json.loads('x')");
    assert!(crash.message.ends_with("(solve.py, line 3)") && crash.doubt.is_none(), "{crash:#?}");
    assert!(!crash.stderr.unwrap().contains("call.py"));
    let typo = solving("def solve(tiles):\n  return (");
    assert!(
        typo.message.contains("SyntaxError") && typo.message.ends_with("(solve.py, line 2)"),
        "{typo:#?}"
    );
    let missing =
        solving("import no_such as it\nTABLE = it.table()\ndef solve(tiles): return TABLE");
    assert!(
        missing.doubt.as_ref().is_some_and(|it| it.contains("No module named 'no_such'")),
        "{missing:#?}"
    );

    let unread = solving("T = {}\nT.update(open('table'))\ndef solve(tiles): return T[0]");
    assert!(
        unread.doubt.as_ref().is_some_and(|it| it.contains("line 2, was skipped")),
        "{unread:#?}"
    );

    let cell = |kind, source: &str| json!({ "cell_type": kind, "source": [source] });
    let cells = [
        cell("markdown", "def solve("),
        cell("code", "!pip install numpy\n%matplotlib inline\nMOVES = 'rd'"),
        cell("code", "this is not Python"),
        cell(
            "code",
            "%%time\ndef solve(tiles):\n  return MOVES[0\n    % 2:] if tiles[0] else 1 / 0",
        ),
    ];
    let notebook = json!({ "cells": cells }).to_string();
    assert!(tests(&[("solve.ipynb", &notebook)], "--call 'solve(tiles)'")[0].passed());
    let crash = &tests(&[("solve.ipynb", &notebook)], "--call 'solve([0])'")[0];
    assert!(crash.message.ends_with("(solve.ipynb, cell 3, line 4)"), "{crash:#?}");
}

#[test]
#[ignore = "needs Python and containment"]
fn a_heuristic_is_held_against_true_distances() {
    let class = Folder::with(&[("one/solve.py", MANHATTAN)]);
    let cases = [
        ("manhattan(tiles)", "consistent", "3x3", "right on 181440 boards"),
        ("manhattan(tiles)", "admissible", "4x4", "right on"),
        ("manhattan(tiles)", "manhattan", "2x2", "right on 12 boards"),
        ("manhattan(tiles, blank=True)", "admissible", "4x4", "can be solved in 1 move"),
        (
            "manhattan(tiles) * (1 if manhattan(tiles) < 30 else 1.5)",
            "admissible",
            "4x4",
            "can be solved in",
        ),
        ("manhattan(tiles) * (tiles[0] % 2)", "admissible", "2x2", "right on"),
        ("manhattan(tiles) * (tiles[0] % 2)", "consistent", "2x2", "by at most 1"),
        ("manhattan(tiles) - 1", "consistent", "2x2", "the estimate for the goal is -1"),
        ("manhattan(tiles)", "hamming", "2x2", "but the number of misplaced tiles is 3"),
        ("None", "admissible", "2x2", "the estimate is None, which is not a finite number"),
        ("manhattan(tiles) and exit()", "manhattan", "2x2", "exited with status 1"),
        ("0 // tiles[0]", "admissible", "2x2", "ZeroDivisionError"),
    ];
    let groups = (0..).zip(cases).map(|(name, (call, expect, size, _))| {
        format!("[[group]]\nname = '{name}'\nweight = 1\ncall = '{call}'\nexpect = '{expect}'\nsize = '{size}'\n")
    });
    class.write("grading.toml", &groups.collect::<Vec<_>>().concat());
    let all =
        marks(&class, "one --python solve --config grading.toml --time-limit 60").remove(0).tests;
    assert_eq!(all.len(), cases.len());
    for (test, (call, _, _, message)) in all.iter().zip(cases) {
        assert!(test.message.contains(message), "{call}: {test:#?}");
        assert_eq!(test.passed(), message.starts_with("right"), "{call}");
    }
    // The mean Manhattan distance of a 3x3 is 14, and its mean true distance 21.97.
    assert!(all[0].note.as_ref().unwrap().contains("averages 64% of the true distance"));
    assert_eq!(all[11].boards[0].board.one_line().to_string(), "0 2/1 3");
}
