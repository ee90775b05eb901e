mod folder;
mod runs;
mod shop;
