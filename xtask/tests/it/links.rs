//! Follows each link between the project's Markdown pages, down to its heading.

use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::{DirEntry, WalkDir};

/// A page without its fenced blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor that GitHub gives to a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let is_wanted = |line: &str| line.starts_with('#') && anchor(line) == wanted;
    target.exists() && (wanted.is_empty() || prose(&target).lines().any(is_wanted))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let is_ours = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !(name.starts_with('.') || ["target", "node_modules", "venv"].contains(&&*name))
    };
    let files = WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_ours);
    let files = files.map(|entry| entry.unwrap().into_path());
    // A link with a colon leads to another site.
    let local_link = Regex::new(r"\]\(([^):]+)\)").unwrap();
    let mut links = Vec::new();
    for page in files.filter(|file| file.extension().is_some_and(|ending| ending == "md")) {
        let text = prose(&page);
        links.extend(local_link.captures_iter(&text).map(|it| (page.clone(), it[1].to_owned())));
    }
    assert!(!links.is_empty());
    links.retain(|(page, link)| !resolves(page, link));
    assert!(links.is_empty(), "these links lead nowhere: {links:#?}");
}
