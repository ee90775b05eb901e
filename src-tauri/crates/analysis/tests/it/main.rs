//! The folder and its workbook, through the public API and a real Python.

mod exports;
mod folder;
mod next_file;
mod runs;
mod shop;
mod switches;
mod versions;
mod workbook;
