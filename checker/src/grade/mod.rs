//! Grades submissions: runs their tests, explains their failures and scores them.

mod marks;
mod mistake;

pub use marks::{Diagnosis, Figure, Marks, TestMark};
pub use mistake::Mistake;
