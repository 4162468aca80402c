mod command;
mod files;
mod generate;
mod live;
mod published;
mod run;
