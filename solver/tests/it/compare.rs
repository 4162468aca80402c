//! `solver compare`.

use insta::assert_snapshot;

use crate::run::{HARD, solver, transcripts};

#[test]
fn every_exact_method_finds_the_published_length() {
    let records = solver("compare --format json --time-limit 600", "2 3 4 1 5 x 7 6 8").records();
    assert_eq!(records.len(), 10);
    for record in &records {
        let is_exact = record["algorithm"] != "beam" && record["algorithm"] != "reduce";
        let length = record["length"].as_u64().unwrap();
        assert!(if is_exact { length == 19 } else { length >= 19 }, "{record}");
    }
    let astar_nodes = records[..3].iter().map(|record| record["nodes"].as_u64().unwrap());
    assert!(astar_nodes.is_sorted_by(|weaker, stronger| weaker > stronger));
}

#[test]
fn a_limit_is_a_row_and_a_bad_board_stops_no_other() {
    let flags = "compare --algorithm astar,bidirectional --heuristic manhattan --memory-limit 1MB";
    let limited = solver(&format!("{flags} --time-limit 600"), HARD);
    assert_eq!(limited.status, 0);
    assert_eq!(limited.stdout.matches("stopped at the memory limit of 1.0 MB").count(), 2);

    let mixed = solver(&format!("{flags} --format json"), "1 0/3 2\n1 1/3 0\n2 1/3 0\n");
    let statuses: Vec<_> = mixed.records().iter().map(|record| record["status"].clone()).collect();
    assert_eq!(statuses, ["solved", "solved", "invalid", "unsolvable", "unsolvable"]);
    assert_eq!(mixed.status, 2);
}

#[test]
fn messages() {
    let cases =
        ["--algorithm auto", "--algorithm astar --heuristic patterns", "-o a.gif", "--help"];
    assert_snapshot!(transcripts("compare", &cases.map(|flags| (flags, ""))));
}

#[test]
fn the_textbook_searches_count_as_in_a_trace() {
    let board = "1 2 5/3 4 0/6 7 8";
    let flags = "--goal blank-first --format json --time-limit 600";
    let picked = "--algorithm bfs,dfs,ids,ucs,greedy,astar --heuristic hamming --weight 1,2.5";
    let records = solver(&format!("compare {flags} {picked}"), board).records();
    assert_eq!(records.len(), 7);
    for record in records {
        let flag = |name: &str| match &record[name] {
            serde_json::Value::Null => String::new(),
            value => format!(" --{name} {value}").replace('"', ""),
        };
        let own = ["algorithm", "heuristic", "weight"].map(flag).concat();
        let traced = &solver(&format!("trace {flags}{own}"), board).records()[0];
        assert_eq!(
            [&record["nodes"], &record["length"]],
            [&traced["generated"], &traced["length"]]
        );
    }
}
