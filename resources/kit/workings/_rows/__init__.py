"""Which rows a table holds, and what the script did to them."""
