//! Shortens someone else's text. Compilers put the cause first and interpreters last, so both ends stay.

use board::notation::printable_lines;

/// What is kept at each end: of a text's lines, and of a line's letters.
const LINES: usize = 15;
const LETTERS: usize = 120;

/// The start and the end of a text, safe to show.
pub(super) fn excerpt(text: &str) -> String {
    let text = crate::without_colours(text);
    let text = text.trim_end();
    let lines = ends(text.lines(), LINES, "[...]").into_iter().map(|line| {
        ends(line.split_inclusive(|_| true), LETTERS, " [...] ").concat().replace('\t', "    ")
    });
    printable_lines(&lines.collect::<Vec<_>>().join("\n"))
}

/// Up to `most` parts from each end, with `gap` for any between them.
fn ends<'a>(
    mut parts: impl DoubleEndedIterator<Item = &'a str>,
    most: usize,
    gap: &'a str,
) -> Vec<&'a str> {
    let mut kept: Vec<_> = parts.by_ref().take(most).collect();
    let last: Vec<_> = parts.by_ref().rev().take(most).collect();
    kept.extend(parts.next().map(|_| gap));
    kept.extend(last.into_iter().rev());
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_of_a_long_text_and_of_a_long_line_are_kept() {
        let text = format!("first\n{}a{}z\n", "noise\n".repeat(999), "é".repeat(999));
        let kept = excerpt(&text);
        assert!(
            kept.starts_with("first\nnoise\n") && kept.contains("\naé") && kept.ends_with("éz")
        );
        assert_eq!((kept.lines().count(), kept.matches("[...]").count()), (2 * LINES + 1, 2));
        assert_eq!(excerpt("short\r\ntext\n"), "short\ntext");
    }

    #[test]
    fn colours_and_links_leave_no_trace() {
        let said =
            "\x1b[01m\x1b[Ka.c:\x1b[m\x1b[K \x1b]8;;url\x07error\x1b]8;;\x07\n\x1b]open\nlast\0";
        assert_eq!(excerpt(said), format!("a.c: error\n\n{}", printable_lines("last\0")));
    }
}
