mod folder;
mod runs;
mod shop;
mod workbook;
