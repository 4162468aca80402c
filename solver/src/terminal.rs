//! What the `solver` and `checker` commands share in facing a terminal.

use std::io;

use board::notation::printable;

/// The exit status for bad input or usage.
pub const BAD_INPUT: u8 = 2;
/// The exit status when a limit left a board unanswered.
pub const UNANSWERED: u8 = 3;

/// Whether `error` comes from writing to a pipe that its reader has closed, which ends a command
/// quietly.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind())
            == Some(io::ErrorKind::BrokenPipe)
    })
}

/// `text` with its line breaks, and with every other control character as an escape.
///
/// ```
/// assert_eq!(solver::terminal::printable_lines("a\x07\nb"), "a\\u{7}\nb");
/// ```
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(|line| printable(line).to_string()).collect::<Vec<_>>().join("\n")
}
