//! Boards from files, folders and standard input, and output files that are never half written.

mod folder;
mod live;
mod read;
mod replace;

pub use folder::list_folder;
pub use read::{FileError, Name, Puzzle, is_stream, open, read_board, read_boards};
pub use replace::replace;
