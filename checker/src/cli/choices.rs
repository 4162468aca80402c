//! The words that flags take for the library's values, with their help.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::bundle::Platform;
use crate::judge::Expect;
use crate::report::{Format, Visibility};
use crate::settings::Edition;
use crate::snapshot;

macro_rules! choices {
    ($type:ty { $($variant:ident: $name:literal, $help:literal;)* }) => {
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name).help($help),)*
                })
            }
        }
    };
}

choices!(Edition {
    Coursera: "coursera", "Board has a twin, and Solver says whether the board is solvable";
    Cos226: "cos226", "Board gives its tiles by position, and says whether it is solvable";
});

choices!(Expect {
    ShortestPath: "shortest-path", "The answer is a path with the fewest moves";
    AnyPath: "any-path", "The answer is any path to the goal";
    Count: "count", "The answer is the fewest moves, as a number or as a path";
});

choices!(Format {
    Text: "text", "Print each submission's failures, and then a summary of the class";
    Json: "json", "Store every test, so that `checker report` can make the other reports";
    Csv: "csv", "Write a row for each submission, or fill in the gradebook of --roster";
    Junit: "junit", "Write XML for a CI system, with a test suite for each submission";
    Gradescope: "gradescope", "Write Gradescope's results.json for one submission";
    Classroom50: "classroom50", "Write the scores of one submission for Classroom 50";
    Html: "html", "Write one page for the class, with the failures drawn as boards";
});

choices!(Visibility {
    Hidden: "hidden", "Never show them";
    AfterDueDate: "after_due_date", "Show them once the due date has passed";
    AfterPublished: "after_published", "Show them once you publish the marks";
});

choices!(snapshot::Format {
    Text: "text", "Print the changes, and then a line of totals";
    Json: "json", "Print one object that holds the changes and this run's answers";
    Junit: "junit", "Print XML for a CI system, with a test for each puzzle";
});

choices!(Platform {
    Gradescope: "gradescope", "Write an autograder that gives the marks";
    Classroom50: "classroom50", "Write an autograder that scores each push, without hidden tests";
    Github: "github", "Write a workflow that gives feedback on each push, without hidden tests";
});
